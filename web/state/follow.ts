import type { Change } from "spirv-inspector";
import type { Step } from "../core/remote-module.ts";

type Side = "before" | "after";

/** Where an instruction stands on the other side of a pass. One that is not there gives way to the next that is. */
function cross(changes: Change[], instruction: number, from: Side, to: Side): number {
  const holds = ({ [from]: start, count }: Change) =>
    start !== undefined && start <= instruction && instruction < start + count;
  const index = changes.findIndex(holds);
  const { [from]: start, [to]: target } = changes[index] ?? {};
  if (start !== undefined && target !== undefined) return target + instruction - start;
  return changes.find((change, at) => at > index && change[to] !== undefined)?.[to] ?? 0;
}

/** Follows an instruction from one module of a pipeline to another. Module 0 is the original. */
export function follow(steps: Step[], instruction: number, from: number, to: number): number {
  return from <= to
    ? steps.slice(from, to).reduce((at, step) => cross(step.changes, at, "before", "after"), instruction)
    : steps.slice(to, from).reduceRight((at, step) => cross(step.changes, at, "after", "before"), instruction);
}
