// What goes with the WGSL: what it could not express, and what its host must know.
import { useMemo } from "preact/hooks";
import type { Wgsl } from "spirv-inspector";
import { useStore } from "../../state/store.ts";
import { formatNumber } from "../../ui/format.ts";
import { IdLink, Link, Sentence } from "../../ui/links.tsx";
import { usePaged } from "../../ui/paged.tsx";

const mostPlaces = 8;

function Reason({ reason, instructions }: { reason: string; instructions: number[] }) {
  const { selectInstruction } = useStore();
  const left = instructions.length - mostPlaces;
  return (
    <li>
      <Sentence text={reason} />
      <div class="muted">
        {instructions.length === 1 ? "Instruction" : "Instructions"}
        {instructions.slice(0, mostPlaces).map((instruction, index) => (
          <span key={instruction}>
            {index > 0 ? ", " : " "}
            <Link onFollow={() => selectInstruction(instruction)}>{instruction}</Link>
          </span>
        ))}
        {left > 0 && ` and ${formatNumber(left)} more`}
      </div>
    </li>
  );
}

export function Unsupported({ refusals }: { refusals: Map<string, number[]> }) {
  const reasons = useMemo(() => [...refusals], [refusals]);
  const [shown, more] = usePaged(reasons, 20);
  return (
    <div class="code-notes">
      <ul aria-label="What WGSL cannot express">
        {shown.map(([reason, instructions]) => (
          <Reason key={reason} reason={reason} instructions={instructions} />
        ))}
      </ul>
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
            {shown.map(({ id, name, kind, access, group, binding }) => (
              <tr key={name}>
                <td>{group}</td>
                <td>{binding}</td>
                <td class="mono">{name}</td>
                <td>
                  {kind} <span class="muted">{access}</span>
                </td>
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
