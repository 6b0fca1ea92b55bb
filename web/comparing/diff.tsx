// Two modules, line against line, with what is the same folded away. Transforms and Compare both draw with this.
import { ChevronDown, ChevronUp, Columns2, Rows2, UnfoldVertical } from "lucide-preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Change } from "spirv-inspector";
import type { SharedNames, Side } from "../../bindings/comparison.ts";
import type { RemoteModule } from "../core/remote-module.ts";
import { declareViewState } from "../state/declared.ts";
import { flag, listOf, optional, shape, whole } from "../state/fields.ts";
import { useDeclared, useStore } from "../state/store.ts";
import { Button, Spacer } from "../ui/controls.tsx";
import { counted } from "../ui/format.ts";
import { Numbered } from "../ui/line.tsx";
import { lastAtMost } from "../ui/sorted.ts";
import { VirtualList } from "../ui/virtual-list.tsx";
import { DiffRow } from "./diff-row.tsx";
import { alignChanges, type Cursor, layOutRows, sides, signs } from "./stretches.ts";

const layoutState = declareViewState("diff", {
  /** Absent to let the width decide. */
  unified: optional(flag()),
});

/** About one pair of modules. */
const unfoldedState = declareViewState("unfolded", {
  /** The stretches of unchanged rows that have been unfolded. */
  opened: listOf(shape({ start: whole(), end: whole() })),
});

interface Props {
  modules: Record<Side, RemoteModule>;
  runs: Change[];
  /** Without these, each side has its own. */
  names?: SharedNames;
  /** Names the pair, so that folds are kept for it alone. */
  subject: string;
  cursor?: Cursor;
  /** With `replace`, the move is no stop for Back. */
  onSelect(side: Side, instruction: number, replace?: boolean): void;
}

export function Diff({ modules, runs, names, subject, cursor, onSelect }: Props) {
  const { width, scale, stepThroughChanges } = useStore();
  const [{ unified = width.value < 640 * scale.value }, setLayout] = useDeclared(layoutState);
  const [{ opened }, setUnfolded] = useDeclared(unfoldedState, subject);
  const aligned = useMemo(() => alignChanges(runs), [runs]);
  const rows = useMemo(() => layOutRows(aligned, opened, cursor), [aligned, opened, cursor?.side, cursor?.instruction]);

  function activate(index: number) {
    const row = rows.at(index);
    const side = [cursor?.side ?? "after", ...sides].find((candidate) => signs[row.kind][candidate]);
    if (side) onSelect(side, row[side] ?? 0, true);
    else setUnfolded({ opened: [...opened, { start: row.after ?? 0, end: (row.after ?? 0) + row.count }] });
  }

  function step(by: number) {
    const index = by > 0 ? rows.nextChange : rows.previousChange;
    if (index !== undefined) activate(index);
  }
  useLayoutEffect(() => {
    stepThroughChanges.value = step;
    return () => (stepThroughChanges.value = undefined);
  });

  const functionStarts = useMemo(() => modules.after.functions.map(({ instruction }) => instruction), [modules.after]);

  function drawRow(index: number) {
    const row = rows.at(index);
    if (row.kind !== "fold") {
      return (
        <DiffRow
          row={row}
          modules={modules}
          names={names}
          isUnified={unified}
          isCurrent={index === rows.current}
          onSelect={onSelect}
        />
      );
    }
    const next = (row.after ?? 0) + row.count;
    const holder = modules.after.functions[lastAtMost(functionStarts, next)];
    const isInside = holder && holder.instruction < next && next < holder.instruction + holder.instructionCount;
    return (
      <button type="button" class="diff-fold" tabIndex={-1} onClick={() => activate(index)}>
        <UnfoldVertical aria-hidden="true" />
        {counted(row.count, "unchanged instruction")}
        {isInside && <span class="truncate">· then in %{holder.label}</span>}
      </button>
    );
  }

  const size = (side: Side) => (
    <span class="muted truncate">{counted(modules[side].instructionCount, "instruction")}</span>
  );
  return (
    <Numbered upTo={Math.max(modules.before.instructionCount, modules.after.instructionCount)}>
      <div class={`diff-head${unified ? " unified" : ""}`}>
        {!unified && (
          <div>
            <h2>Before</h2>
            {size("before")}
          </div>
        )}
        <div>
          <h2>{unified ? "Before and after" : "After"}</h2>
          {!unified && size("after")}
          <Spacer />
          <Button
            label={unified ? "Show side by side" : "Show unified"}
            icon={unified ? Columns2 : Rows2}
            iconOnly
            onClick={() => setLayout({ unified: !unified })}
          />
          <Button
            label="Previous change"
            title="Previous change (Shift+C)"
            icon={ChevronUp}
            iconOnly
            disabled={rows.previousChange === undefined}
            onClick={() => step(-1)}
          />
          <Button
            label="Next change"
            title="Next change (C)"
            icon={ChevronDown}
            iconOnly
            disabled={rows.nextChange === undefined}
            onClick={() => step(1)}
          />
        </div>
      </div>
      <VirtualList
        class={`code-lines diff${unified ? " unified" : ""}`}
        label="Before and after"
        count={rows.count}
        rowHeight={20}
        grows
        row={drawRow}
        reveal={rows.current}
        onMove={activate}
      />
    </Numbered>
  );
}
