import type { PlacementRule, Value } from "spirv-inspector";
import { Panel } from "../../graph/panel.tsx";
import { InstructionText } from "../../listing/tokens.tsx";
import { useQuery } from "../../state/query.ts";
import { useStore } from "../../state/store.ts";
import { StepButton } from "../../stepping/algorithms.tsx";
import { Badge } from "../../ui/controls.tsx";
import { IdLink, Sentence } from "../../ui/links.tsx";
import { placements, rules } from "../../ui/placements.ts";

/** What each rule does with the selected value, and why. */
export function Verdicts({ value, under }: { value: Value; under: Partial<Record<PlacementRule, Value>> }) {
  const { rule } = useStore();
  const wgsl = useQuery((module) => module.ask("explainWgsl", value.instruction), [value.instruction]).value;
  const departure = wgsl?.instruction === value.instruction ? wgsl.departure : undefined;
  return (
    <Panel label="Selected value">
      <div class="verdicts-head">
        <span class="truncate">
          <InstructionText index={value.instruction} />
        </span>
        <StepButton algorithm="placement" />
      </div>
      <div class="verdicts">
        {rules.map(({ value: name, label }) => {
          const placed = under[name];
          return (
            <div key={name} class="verdict" data-rule={name} aria-current={name === rule.value || undefined}>
              <p>
                <span class="caption">{label} rule</span>{" "}
                {placed && <Badge tone={placements[placed.placement].tone}>{placed.placement}</Badge>}
              </p>
              {placed && (
                <p class="verdict-reason">
                  <Sentence text={placed.reason} />.{" "}
                  {placed.hoistTo !== undefined && (
                    <>
                      Its variable is declared at <IdLink id={placed.hoistTo} />.
                    </>
                  )}
                </p>
              )}
            </div>
          );
        })}
        {departure && (
          <div class="verdict" data-rule="wgsl">
            <p>
              <span class="caption">In the WGSL</span>{" "}
              <Badge tone={placements[departure.placement].tone}>{departure.placement}</Badge>
            </p>
            <p class="verdict-reason">
              <Sentence text={departure.reason} />.
            </p>
          </div>
        )}
      </div>
    </Panel>
  );
}
