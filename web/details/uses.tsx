import type { RemoteModule } from "../core/remote-module.ts";
import { InstructionText } from "../listing/tokens.tsx";
import { useModule, useStore } from "../state/store.ts";
import { counted, formatNumber } from "../ui/format.ts";
import { IdLink } from "../ui/links.tsx";
import { inSlices } from "../ui/slices.ts";
import { VirtualList } from "../ui/virtual-list.tsx";

/** A function's id, or the title of a part of the module outside them. */
type Heading = { heading: number | string; count: number };
type Row = { instruction: number } | Heading;

/** The uses of an id under headings. Those that only name or decorate it come last. */
export async function askUses(module: RemoteModule, id: number) {
  const [uses, { sections }] = await Promise.all([module.ask("uses", id), module.ask("overview")]);
  const declarations = sections.find(({ name }) => name === "declarations")?.instruction ?? Infinity;
  const real: Row[] = [];
  const describing: Row[] = [];
  const groups = new Map<Row[], Heading>();
  await inSlices(uses, (use) => {
    const describes = use.function === undefined && use.instruction < declarations;
    const rows = describes ? describing : real;
    const heading = use.function ?? (describes ? "Names, decorations and interfaces" : "Declarations");
    const last = groups.get(rows);
    const group = last?.heading === heading ? last : { heading, count: 0 };
    if (group !== last) rows.push(group);
    groups.set(rows, group);
    group.count++;
    rows.push(use);
  });
  return { id, count: uses.length, rows: real.concat(describing) };
}

export function Uses({ id, count, rows }: { id: number; count: number; rows: Row[] }) {
  const { selection, selectUse } = useStore();
  const { instructionCount } = useModule();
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
        {typeof row.heading === "string" ? row.heading : <IdLink id={row.heading} skipTab />}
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
        <span class="use-number">{row.instruction}</span>
        <span class="truncate">
          <InstructionText index={row.instruction} inert />
        </span>
      </button>
    );
  }

  return (
    <div class="fill uses" style={{ "--digits": String(instructionCount).length }}>
      <h3 class="caption">
        {count === 0 ? "No uses" : counted(count, "use")} of <IdLink id={id} />
      </h3>
      {count > 0 && (
        <VirtualList label="Uses" count={rows.length} rowHeight={20} row={drawRow} reveal={current} onMove={move} />
      )}
    </div>
  );
}
