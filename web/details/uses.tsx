import { useMemo } from "preact/hooks";
import type { Use } from "spirv-inspector";
import { InstructionText } from "../listing/tokens.tsx";
import { useStore } from "../state/store.ts";
import { counted, formatNumber } from "../ui/format.ts";
import { IdLink } from "../ui/links.tsx";
import { VirtualList } from "../ui/virtual-list.tsx";

type Row = Use | { heading: number | undefined; count: number };

/** Uses come in module order, so those of one function are together. */
function withHeadings(uses: Use[]): Row[] {
  const rows: Row[] = [];
  let group: { heading: number | undefined; count: number } | undefined;
  for (const use of uses) {
    if (!group || group.heading !== use.function) {
      group = { heading: use.function, count: 0 };
      rows.push(group);
    }
    group.count++;
    rows.push(use);
  }
  return rows;
}

export function Uses({ id, uses }: { id: number; uses: Use[] }) {
  const { selection, selectUse } = useStore();
  const rows = useMemo(() => withHeadings(uses), [uses]);
  const count = uses.length;
  const current = rows.findIndex((row) => "instruction" in row && row.instruction === selection.value?.instruction);

  function move(index: number) {
    const row = rows[index];
    const use = row && "heading" in row ? rows[index < current && index > 0 ? index - 1 : index + 1] : row;
    if (use && "instruction" in use) void selectUse(id, use.instruction);
  }

  function drawRow(index: number) {
    const row = rows[index];
    if (!row) return null;
    return "heading" in row ? (
      <div class="uses-heading truncate">
        {row.heading === undefined ? "Outside functions" : <IdLink id={row.heading} skipTab />}
        <span class="muted"> · {formatNumber(row.count)}</span>
      </div>
    ) : (
      <button
        type="button"
        class="row use"
        tabIndex={-1}
        aria-current={index === current || undefined}
        onClick={() => move(index)}
      >
        <span class="visually-hidden">Instruction {row.instruction}:</span>
        <span class="truncate">
          <InstructionText index={row.instruction} inert />
        </span>
      </button>
    );
  }

  return (
    <div class="fill uses">
      <h3 class="caption">
        {count === 0 ? "No uses" : counted(count, "use")} of <IdLink id={id} />
      </h3>
      {count > 0 && (
        <VirtualList label="Uses" count={rows.length} rowHeight={20} row={drawRow} reveal={current} onMove={move} />
      )}
    </div>
  );
}
