import { useState } from "preact/hooks";
import type { Change, Decision } from "spirv-inspector";
import { useAsync } from "../../state/query.ts";
import { Badge, Segmented, type Tone } from "../../ui/controls.tsx";
import { formatNumber } from "../../ui/format.ts";
import { Link, Sentence } from "../../ui/links.tsx";
import { usePaged } from "../../ui/paged.tsx";
import type { Comparison } from "./comparison.ts";

const tones: [Change["kind"], Tone][] = [
  ["changed", "amber"],
  ["moved", "violet"],
  ["added", "green"],
  ["removed", "red"],
];

function Tally({ changes }: { changes: Change[] }) {
  const counts = tones
    .map(([kind, tone]) => ({
      kind,
      tone,
      count: changes.reduce((sum, change) => sum + (change.kind === kind ? change.count : 0), 0),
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

/** A decision speaks of the module before the pass, whichever the panes show. */
function DecisionItem({ decision, comparison }: { decision: Decision; comparison: Comparison }) {
  const { id, changed, reason, instruction } = decision;
  const { before, select } = comparison;
  const label = useAsync(
    async () => (id === 0 ? undefined : (await before.ask("labels", [id]))[0]),
    [before, id],
  ).value;
  async function follow(target: number, known?: number) {
    const index = known ?? (await before.ask("definition", target));
    if (index !== undefined) await select("before", index);
  }
  return (
    <li>
      <div>
        {(label ?? instruction) !== undefined && (
          <Link class="id truncate" onFollow={() => follow(id, instruction)}>
            {label === undefined ? `Instruction ${instruction}` : `%${label}`}
          </Link>
        )}
        <Badge tone={changed ? "green" : "neutral"}>{changed ? "changed" : "kept"}</Badge>
      </div>
      <Sentence text={reason.replace(/^kept: /, "")} about={{ module: before, follow }} />
    </li>
  );
}

export function Decisions({ comparison, summary }: { comparison: Comparison; summary?: string }) {
  const { pass, decisions, changes } = comparison.step;
  const [wanted, setWanted] = useState<boolean>();
  const [shown, more] = usePaged(decisions.filter(({ changed }) => wanted === undefined || changed === wanted));
  const kept = decisions.filter(({ changed }) => !changed).length;
  const options = [
    { value: undefined, label: "All" },
    { value: true, label: `Changed ${formatNumber(decisions.length - kept)}` },
    { value: false, label: `Kept ${formatNumber(kept)}` },
  ];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard
    <div class="scroll decisions" tabIndex={0}>
      <h2>{pass}</h2>
      <p class="muted">{summary}</p>
      <Tally changes={changes} />
      {kept > 0 && kept < decisions.length && decisions.length > 4 && (
        <Segmented label="Decisions to show" value={wanted} options={options} onChange={setWanted} />
      )}
      <ul aria-label="Decisions">
        {shown.map((decision, index) => (
          <DecisionItem key={index} decision={decision} comparison={comparison} />
        ))}
      </ul>
      {more}
    </div>
  );
}
