// What goes with the WGSL: what it could not express, and what its host must know.
import type { Wgsl } from "spirv-inspector";
import { InstructionText } from "../../listing/tokens.tsx";
import { useStore } from "../../state/store.ts";
import { IdLink, Sentence } from "../../ui/links.tsx";
import { usePaged } from "../../ui/paged.tsx";

export function Unsupported({ unsupported }: Pick<Wgsl, "unsupported">) {
  const { selectInstruction } = useStore();
  const [shown, more] = usePaged(unsupported, 20);
  return (
    <div class="code-notes">
      {shown.map(({ instruction, reason }, index) => (
        <div key={index} class="code-unsupported">
          <Sentence text={reason} />
          <button type="button" class="problem-line truncate" onClick={() => selectInstruction(instruction)}>
            <span class="mono muted">{instruction}</span> <InstructionText index={instruction} inert />
          </button>
        </div>
      ))}
      {more}
    </div>
  );
}

export function Bindings({ resources, hostNotes }: Pick<Wgsl, "resources" | "hostNotes">) {
  const [shown, more] = usePaged(resources);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard
    <div class="code-notes" tabIndex={0}>
      {resources.length > 0 && (
        <table class="table" aria-label="Bindings">
          <thead>
            <tr>
              <th>Group</th>
              <th>Binding</th>
              <th>In WGSL</th>
              <th>Kind</th>
              <th>In SPIR-V</th>
            </tr>
          </thead>
          <tbody>
            {shown.map(({ id, name, kind, group, binding }) => (
              <tr key={name}>
                <td>{group}</td>
                <td>{binding}</td>
                <td class="mono">{name}</td>
                <td>{kind}</td>
                <td>
                  <IdLink id={id} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {more}
      {hostNotes.map(({ message }) => (
        <p key={message} class="callout tone-accent">
          <Sentence text={message} />
        </p>
      ))}
    </div>
  );
}
