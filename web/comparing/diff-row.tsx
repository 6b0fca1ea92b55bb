import { markDifferences, type SharedNames, type Side } from "../../bindings/comparison.ts";
import type { RemoteModule } from "../core/remote-module.ts";
import { Tokens } from "../listing/tokens.tsx";
import { useAsync } from "../state/query.ts";
import { useStore } from "../state/store.ts";
import { Line } from "../ui/line.tsx";
import { type Row, sides, signs } from "./stretches.ts";

interface Props {
  row: Row;
  modules: Record<Side, RemoteModule>;
  names?: SharedNames;
  isUnified: boolean;
  isCurrent: boolean;
  onSelect(side: Side, instruction: number): void;
}

/** One instruction and its partner. */
export function DiffRow({ row, modules, names, isUnified, isCurrent, onSelect }: Props) {
  const mode = useStore().listingMode.value;
  const { kind } = row;
  const found = useAsync(async () => {
    async function tokensOn(side: Side) {
      if (!signs[kind][side]) return [];
      const [line] = await modules[side].ask("listing", { start: row[side], count: 1, mode });
      const tokens = line?.tokens ?? [];
      return names?.line(side, tokens, kind === "changed") ?? tokens;
    }
    const [before, after] = await Promise.all([tokensOn("before"), tokensOn("after")]);
    return kind === "changed" ? markDifferences(before, after) : { before, after };
  }, [modules.before, modules.after, names, kind, row.before, row.after, mode]);

  return (
    <div class="diff-row" data-kind={kind}>
      {sides.map((side) => {
        const index = row[side];
        const isBlank = !signs[kind][side] || index === undefined;
        if (isUnified && (isBlank || (kind === "same" && side === "before"))) return null;
        if (isBlank) return <div key={side} class="diff-blank" />;
        const sign = isUnified && kind === "changed" ? signs[side === "before" ? "removed" : "added"] : signs[kind];
        return (
          <Line
            key={side}
            number={index}
            current={isCurrent}
            data={{ "data-side": side }}
            onClick={() => onSelect(side, index)}
          >
            <span class="diff-sign">{sign[side]}</span>
            <span class="diff-text">
              <Tokens tokens={found.value?.[side] ?? []} inert />
            </span>
            {kind.startsWith("moved") && (
              <span class="diff-moved">{side === "before" ? `moved to ${row.after}` : `moved from ${row.before}`}</span>
            )}
          </Line>
        );
      })}
    </div>
  );
}
