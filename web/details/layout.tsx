import { useLayoutEffect, useRef } from "preact/hooks";
import type { InstructionDetails } from "spirv-inspector";
import { useDeclared, useStore } from "../state/store.ts";
import { counted } from "../ui/format.ts";
import { Link } from "../ui/links.tsx";
import { usePaged } from "../ui/paged.tsx";
import { detailsState } from "./state.ts";

/** The members of the struct behind an instruction. */
export function Layout({ details: { instruction, layout = [], layoutSize } }: { details: InstructionDetails }) {
  const { selectId } = useStore();
  const [{ member, memberOf }] = useDeclared(detailsState);
  const found = memberOf === instruction ? member : undefined;
  const [shown, more] = usePaged([...layout.keys()], 100, `members of ${instruction}`);
  // A member that was searched for is shown at once, however far down it is.
  const rows = found === undefined || found < shown.length ? shown : [found, ...shown];
  const foundRow = useRef<HTMLTableRowElement>(null);
  useLayoutEffect(() => {
    const [row, panel] = [foundRow.current, foundRow.current?.closest(".scroll")];
    if (row && panel)
      panel.scrollTop += row.getBoundingClientRect().y - panel.getBoundingClientRect().y - panel.clientHeight / 2;
  }, [found]);

  function drawRow(index: number) {
    const { name, type, offset, size, notes = [] } = layout[index] ?? {};
    if (!type) return null;
    return (
      <tr key={index} ref={index === found ? foundRow : undefined} aria-current={index === found || undefined}>
        <td title={`Member ${index}`}>{name || index}</td>
        <td>
          <Link id={type.id} onFollow={() => selectId(type.id)}>
            {type.text}
          </Link>
          {notes.length > 0 && <span class="muted"> {notes.join(", ")}</span>}
        </td>
        <td class="number">{offset}</td>
        <td class="number">{size}</td>
      </tr>
    );
  }

  return (
    <div>
      <table class="table layout" aria-label="Struct layout">
        <thead>
          <tr>
            <th>{counted(layout.length, "member")}</th>
            <th>Type</th>
            <th class="number">Offset</th>
            <th class="number">Size</th>
          </tr>
        </thead>
        <tbody class="mono">{rows.map(drawRow)}</tbody>
        {layoutSize !== undefined && (
          <tfoot>
            <tr>
              <td colSpan={3}>Total</td>
              <td class="number mono">{layoutSize}</td>
            </tr>
          </tfoot>
        )}
      </table>
      {more}
    </div>
  );
}
