import type { Placement, PlacementRule, Value } from "spirv-inspector";
import type { RemoteModule } from "../../core/remote-module.ts";
import { inSlices } from "../../ui/slices.ts";
import { askFlow, type Flow } from "../blocks/flow.ts";

export type Choice = Placement | "all" | "rules differ";

/** Both rules list the same values in the same order. */
type UnderRules = Record<PlacementRule, Value[]>;

/** A function's values under each rule, and how many of them each choice of filter shows. */
export interface Placed extends UnderRules {
  flow: Flow;
  counts: Record<PlacementRule, Map<Choice, number>>;
}

export const rulesDiffer = ({ minimal, tint }: UnderRules, index: number) =>
  (minimal[index]?.placement === "hoisted") !== (tint[index]?.placement === "hoisted");

async function countChoices(values: UnderRules, rule: PlacementRule) {
  const counts = new Map<Choice, number>([["all", values[rule].length]]);
  const count = (choice: Choice) => counts.set(choice, (counts.get(choice) ?? 0) + 1);
  await inSlices(values[rule], ({ placement }, index) => {
    count(placement);
    if (rulesDiffer(values, index)) count("rules differ");
  });
  return counts;
}

export async function askPlaced(module: RemoteModule, functionId: number): Promise<Placed> {
  const under = (rule: PlacementRule) => module.ask("values", functionId, { rule });
  const [flow, minimal, tint] = await Promise.all([askFlow(module, functionId), under("minimal"), under("tint")]);
  const values = { minimal, tint };
  const counts = { minimal: await countChoices(values, "minimal"), tint: await countChoices(values, "tint") };
  return { ...values, flow, counts };
}
