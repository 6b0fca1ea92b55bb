import type { Change } from "spirv-inspector";
import { Badge, type Tone } from "../ui/controls.tsx";
import { formatNumber } from "../ui/format.ts";

export const changeTones = { changed: "amber", moved: "violet", added: "green", removed: "red" } satisfies Record<
  string,
  Tone
>;

/** How many instructions there are of each kind of change. */
export function Tally({ runs }: { runs: Change[] }) {
  const counts = Object.entries(changeTones)
    .map(([kind, tone]) => ({
      kind,
      tone,
      count: runs.reduce((sum, run) => sum + (run.kind === kind ? run.count : 0), 0),
    }))
    .filter(({ count }) => count > 0);
  return (
    <p class="chips" data-testid="tally">
      {counts.length === 0 && <Badge>No instruction changed</Badge>}
      {counts.map(({ kind, tone, count }) => (
        <Badge key={kind} tone={tone}>
          {formatNumber(count)} {kind}
        </Badge>
      ))}
    </p>
  );
}
