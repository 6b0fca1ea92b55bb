import { ChevronDown, ChevronUp, UnfoldVertical } from "lucide-preact";
import { useMemo, useState } from "preact/hooks";
import type { ListingLine } from "spirv-inspector";
import { Tokens } from "../../listing/tokens.tsx";
import { follow } from "../../state/follow.ts";
import { useAsync } from "../../state/query.ts";
import { useStore } from "../../state/store.ts";
import { Button, Spacer } from "../../ui/controls.tsx";
import { counted } from "../../ui/format.ts";
import { Line, Numbered } from "../../ui/line.tsx";
import { lastAtMost } from "../../ui/sorted.ts";
import { VirtualList } from "../../ui/virtual-list.tsx";
import type { Comparison, Side } from "./comparison.ts";
import { alignChanges, foldStretches, rangeAround, type Stretch } from "./stretches.ts";

const sides = ["before", "after"] as const;

/** The sign of each kind of row on each side. A side with none is blank. */
const signs: Record<Stretch["kind"], Partial<Record<Side, string>>> = {
  same: { before: " ", after: " " },
  changed: { before: "~", after: "~" },
  removed: { before: "−" },
  added: { after: "+" },
  "moved-out": { before: "↕" },
  "moved-in": { after: "↕" },
  fold: {},
};

type Row = Pick<Stretch, "kind" | Side>;

function DiffRow({ row, comparison, selected }: { row: Row; comparison: Comparison; selected?: number }) {
  const mode = useStore().listingMode.value;
  const { kind } = row;
  const found = useAsync(async () => {
    const lineOn = async (side: Side): Promise<ListingLine | undefined> =>
      row[side] !== undefined
        ? (await comparison[side].ask("listing", { start: row[side], count: 1, mode }))[0]
        : undefined;
    const [before, after] = await Promise.all(sides.map(lineOn));
    return { before, after };
  }, [comparison.step, kind, row.before, row.after, mode]);

  return (
    <div class="diff-row" data-kind={kind}>
      {sides.map((side) => {
        const index = row[side];
        const other = side === "before" ? "after" : "before";
        if (!signs[kind][side] || index === undefined) return <div key={side} class="diff-blank" />;
        return (
          <Line
            key={side}
            number={index}
            current={selected !== undefined && row[comparison.shown] === selected}
            data={{ "data-side": side }}
            onClick={() => comparison.select(side, index)}
          >
            <span class="diff-sign">{signs[kind][side]}</span>
            <span class="diff-text">
              <Tokens
                tokens={found.value?.[side]?.tokens ?? []}
                inert
                against={kind !== "same" ? found.value?.[other]?.tokens : undefined}
              />
            </span>
            {kind.startsWith("moved") && (
              <span class="diff-moved">
                moved {side === "before" ? "to" : "from"} {row[other]}
              </span>
            )}
          </Line>
        );
      })}
    </div>
  );
}

export function Diff({ comparison }: { comparison: Comparison }) {
  const { step, shown, before, after } = comparison;
  const selected = useStore().selection.value?.instruction;
  const [opened, setOpened] = useState<{ start: number; end: number }[]>([]);
  const aligned = useMemo(() => alignChanges(step.changes), [step]);
  const holds = (stretch: Stretch) => {
    const start = signs[stretch.kind][shown] || stretch.kind === "fold" ? stretch[shown] : undefined;
    return selected !== undefined && start !== undefined && start <= selected && selected < start + stretch.count;
  };

  const { stretches, firstRows, rowCount } = useMemo(() => {
    let stretches = foldStretches(aligned, opened);
    // A selection that is folded away gets a window of its own.
    if (selected !== undefined && stretches.find(holds)?.kind === "fold") {
      stretches = foldStretches(aligned, [
        ...opened,
        rangeAround(follow([step], selected, shown === "after" ? 1 : 0, 0)),
      ]);
    }
    let rowCount = 0;
    const firstRows = stretches.map(({ kind, count }) => {
      const first = rowCount;
      rowCount += kind === "fold" ? 1 : count;
      return first;
    });
    return { stretches, firstRows, rowCount };
  }, [aligned, opened, selected, shown]);

  const holder = stretches.findIndex(holds);
  const current =
    holder < 0 ? undefined : (firstRows[holder] ?? 0) + (selected ?? 0) - (stretches[holder]?.[shown] ?? 0);

  function rowAt(index: number) {
    const at = lastAtMost(firstRows, index);
    const { kind = "same", before, after, count = 0 } = stretches[at] ?? {};
    const shifted = (start?: number) => (start === undefined ? undefined : start + index - (firstRows[at] ?? 0));
    return { kind, before: shifted(before), after: shifted(after), count };
  }

  function activate(index: number) {
    const row = rowAt(index);
    const side = [shown, ...sides].find((candidate) => signs[row.kind][candidate]);
    if (side) void comparison.select(side, row[side] ?? 0, true);
    else setOpened([...opened, { start: row.before ?? 0, end: (row.before ?? 0) + row.count }]);
  }

  const isChange = ({ kind }: Stretch) => kind !== "same" && kind !== "fold" && kind !== "moved-out";
  const next = stretches.findIndex((stretch, index) => index > holder && isChange(stretch));
  const previous = stretches.findLastIndex((stretch, index) => index < holder && isChange(stretch));

  function drawRow(index: number) {
    const row = rowAt(index);
    if (row.kind !== "fold") return <DiffRow row={row} comparison={comparison} selected={selected} />;
    return (
      <button type="button" class="diff-fold" tabIndex={-1} onClick={() => activate(index)}>
        <UnfoldVertical aria-hidden="true" />
        {counted(row.count, "unchanged instruction")}
      </button>
    );
  }

  return (
    <Numbered upTo={Math.max(before.instructionCount, after.instructionCount)}>
      <div class="diff-head">
        <div>
          <h2>Before</h2>
          <span class="muted truncate">{counted(before.instructionCount, "instruction")}</span>
        </div>
        <div>
          <h2>After</h2>
          <span class="muted truncate">{counted(after.instructionCount, "instruction")}</span>
          <Spacer />
          <Button
            label="Previous change"
            icon={ChevronUp}
            iconOnly
            disabled={previous < 0}
            onClick={() => activate(firstRows[previous] ?? 0)}
          />
          <Button
            label="Next change"
            icon={ChevronDown}
            iconOnly
            disabled={next < 0}
            onClick={() => activate(firstRows[next] ?? 0)}
          />
        </div>
      </div>
      <VirtualList
        class="code-lines diff"
        label="Before and after"
        count={rowCount}
        rowHeight={20}
        grows
        row={drawRow}
        reveal={current}
        onMove={activate}
      />
    </Numbered>
  );
}
