import type { Decision } from "spirv-inspector";
import { changeTones, Tally } from "../../comparing/tally.tsx";
import { useAsync } from "../../state/query.ts";
import { useDeclared } from "../../state/store.ts";
import { Badge, Segmented } from "../../ui/controls.tsx";
import { formatNumber } from "../../ui/format.ts";
import { Link, Sentence } from "../../ui/links.tsx";
import { usePaged } from "../../ui/paged.tsx";
import type { Comparison } from "./comparison.ts";
import { comparisonState } from "./state.ts";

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
        <Badge tone={changed ? changeTones.changed : "neutral"}>{changed ? "changed" : "kept"}</Badge>
      </div>
      <Sentence text={reason.replace(/^kept: /, "")} about={{ module: before, follow }} />
    </li>
  );
}

export function Decisions({ comparison, summary }: { comparison: Comparison; summary?: string }) {
  const { pass, decisions, changes } = comparison.step;
  const [{ changed: wanted }, set] = useDeclared(comparisonState, comparison.subject);
  const [shown, more] = usePaged(
    decisions.filter(({ changed }) => wanted === undefined || changed === wanted),
    30,
    `decisions of ${comparison.subject}`,
  );
  const kept = decisions.filter(({ changed }) => !changed).length;
  const options = [
    { value: undefined, label: "All" },
    { value: true, label: `Changed ${formatNumber(decisions.length - kept)}` },
    { value: false, label: `Kept ${formatNumber(kept)}` },
  ];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard
    <div class="scroll change-notes decisions" tabIndex={0}>
      <h2>{pass}</h2>
      <p class="muted">{summary}</p>
      <Tally runs={changes} />
      {kept > 0 && kept < decisions.length && decisions.length > 4 && (
        <Segmented
          label="Decisions to show"
          value={wanted}
          options={options}
          onChange={(changed) => set({ changed })}
        />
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
