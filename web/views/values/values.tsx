import { ChartNoAxesGantt } from "lucide-preact";
import { useId, useMemo } from "preact/hooks";
import type { Value } from "spirv-inspector";
import { useQuery } from "../../state/query.ts";
import { useDeclared, useStore } from "../../state/store.ts";
import { Filter, Segmented, Toolbar } from "../../ui/controls.tsx";
import { formatNumber } from "../../ui/format.ts";
import { FunctionPicker } from "../../ui/function-picker.tsx";
import { placements, rules } from "../../ui/placements.ts";
import { Await, Empty } from "../../ui/states.tsx";
import { NoBlocks, useFunction } from "../blocks/with-flow.tsx";
import { MarkIcon, type MarkKind } from "./bar.tsx";
import { Chart } from "./chart.tsx";
import { askPlaced, type Choice, type Placed, rulesDiffer } from "./placed.ts";
import { valuesState } from "./state.ts";
import { Verdicts } from "./verdicts.tsx";
import { allowedZoom } from "./zoom.tsx";

/** A function with more values than this opens on its hoisted ones, or else on its named ones. */
const mostShownAtFirst = 200;

const legend: Record<MarkKind, string> = {
  defined: "defined",
  used: "used",
  declared: "variable declared",
  assigned: "phi assigned",
};

function Choices(props: { counts: Map<Choice, number>; value: Choice; onChange(choice: Choice): void }) {
  const name = useId();
  const choices = {
    all: { tone: "neutral", meaning: "Every value" },
    ...placements,
    "rules differ": { tone: "neutral", meaning: "One rule hoists it and the other does not" },
  };
  return (
    <div class="values-choices" role="radiogroup" aria-label="Placement">
      {(Object.keys(choices) as Choice[])
        .filter((choice) => props.counts.get(choice) || choice === props.value || choice === "hoisted")
        .map((choice) => (
          <label key={choice} class={`tone-${choices[choice].tone}`} title={choices[choice].meaning}>
            <input type="radio" name={name} checked={choice === props.value} onChange={() => props.onChange(choice)} />
            {choice !== "all" && choice !== "rules differ" && <MarkIcon kind={choice} />}
            {choice} <span>{formatNumber(props.counts.get(choice) ?? 0)}</span>
          </label>
        ))}
    </div>
  );
}

function Legend() {
  return (
    <ul class="graph-legend values-legend" aria-label="Legend">
      {(Object.keys(legend) as MarkKind[]).map((kind) => (
        <li key={kind} class="tone-neutral">
          <MarkIcon kind={kind} />
          {legend[kind]}
        </li>
      ))}
    </ul>
  );
}

function PlacedValues({ placed }: { placed: Placed }) {
  const { rule, selection } = useStore();
  const [{ choice: chosen, filter, zoom }, set] = useDeclared(valuesState, placed.flow.functionId);
  const values = placed[rule.value];
  const counts = placed.counts[rule.value];
  const telling = (["hoisted", "let"] as const).find((name) => values.length > mostShownAtFirst && counts.has(name));
  const choice = chosen ?? telling ?? "all";

  const id = selection.value?.id;
  const at = useMemo(() => values.findIndex((value) => value.id === id), [values, id]);
  const selected = values[at];
  const words = filter.trim().replace(/^%/, "").toLowerCase();
  const matches = ({ placement, label }: Value, index: number) =>
    (choice === "all" || choice === placement || (choice === "rules differ" && rulesDiffer(placed, index))) &&
    (!words || label.toLowerCase().includes(words));
  // The selected value is always on show.
  const extra = selected && !matches(selected, at) ? selected : undefined;
  const shown = useMemo(
    () => values.filter((value, index) => value === extra || matches(value, index)),
    [values, choice, words, extra],
  );

  return (
    <>
      <Toolbar>
        <FunctionPicker />
        <Segmented label="Rule" value={rule.value} options={rules} onChange={(name) => (rule.value = name)} />
        <Filter label="Filter by name" value={filter} onChange={(filter) => set({ filter })} />
      </Toolbar>
      <Choices counts={counts} value={choice} onChange={(choice) => set({ choice })} />
      {shown.length === 0 ? (
        <Empty icon={ChartNoAxesGantt} title={values.length > 0 ? "No value matches" : "This function has no values"} />
      ) : (
        <Chart
          key={placed.flow.functionId}
          flow={placed.flow}
          values={shown}
          selected={selected ? shown.indexOf(selected) : -1}
          zoom={allowedZoom(placed.flow, zoom)}
          onZoom={(zoom) => set({ zoom })}
        >
          <Legend />
        </Chart>
      )}
      {selected && <Verdicts value={selected} under={{ minimal: placed.minimal[at], tint: placed.tint[at] }} />}
    </>
  );
}

export default function Values() {
  const id = useFunction()?.id;
  const placed = useQuery(async (module) => (id === undefined ? undefined : askPlaced(module, id)), [id]);
  return id === undefined ? (
    <NoBlocks />
  ) : (
    <Await query={placed}>{(found) => found && <PlacedValues placed={found} />}</Await>
  );
}
