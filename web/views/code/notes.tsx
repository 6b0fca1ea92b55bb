// What goes with the WGSL: what it could not express, and what its host must know.

import type { Wgsl, WgslUnsupported } from "spirv-inspector";
import { useStore } from "../../state/store.ts";
import { counted } from "../../ui/format.ts";
import { IdLink, Link, Sentence } from "../../ui/links.tsx";
import { usePaged } from "../../ui/paged.tsx";

const mostLines = 8;

function Reason({ cause: { reason, instructions, source } }: { cause: WgslUnsupported }) {
  const { selectInstruction } = useStore();
  const [shown, more] = usePaged(instructions, 12, `unsupported from ${instructions[0]}`);
  return (
    <li>
      <Sentence text={reason} />
      <div class="muted">
        {source && (
          <div>
            {source.file || "Source"}, {source.lines.length === 1 ? "line" : "lines"}{" "}
            {source.lines.slice(0, mostLines).join(", ")}
            {source.lines.length > mostLines && ", …"}
          </div>
        )}
        {instructions.length === 1 ? "Instruction" : `${counted(instructions.length, "instruction")}:`}
        {shown.map((instruction, index) => (
          <span key={instruction}>
            {index > 0 ? ", " : " "}
            <Link onFollow={() => selectInstruction(instruction)}>{instruction}</Link>
          </span>
        ))}
        {more}
      </div>
    </li>
  );
}

export function Unsupported({ causes }: { causes: WgslUnsupported[] }) {
  const [shown, more] = usePaged(causes, 20, "unsupported");
  return (
    <div class="code-notes">
      <ul aria-label="What WGSL cannot express">
        {shown.map((cause) => (
          <Reason key={cause.reason} cause={cause} />
        ))}
      </ul>
      {more}
    </div>
  );
}

export function Bindings({ resources, hostNotes }: Pick<Wgsl, "resources" | "hostNotes">) {
  const [shown, more] = usePaged(resources, 30, "bindings");
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard
    <div class="code-notes" tabIndex={0}>
      {hostNotes.map(({ message }) => (
        <p key={message} class="callout tone-accent">
          <Sentence text={message} />
        </p>
      ))}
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
    </div>
  );
}
