// Plays back what the core recorded. Nothing here knows an algorithm.
import type { TraceStep } from "spirv-inspector";
import type { Marks } from "../../graph/drawing.ts";
import { noMarks } from "../../graph/marks.ts";
import type { Wording } from "../../stepping/algorithms.tsx";

export interface Moment {
  step?: TraceStep;
  /** The stack or the queue, oldest first. */
  waiting: number[];
  result: number[];
  seen: Set<number>;
}

/** How things stand once the step with this index is done. */
export function replay(steps: TraceStep[], index: number): Moment {
  const waiting = new Set<number>();
  const seen = new Set<number>();
  const dropped = new Set<number>();
  const [front, back]: [number[], number[]] = [[], []];
  for (const { action, node } of steps.slice(0, index + 1)) {
    seen.add(node);
    if (action === "push") waiting.add(node);
    else if (action === "pop") waiting.delete(node);
    else if (action === "append") back.push(node);
    else if (action === "prepend") front.push(node);
    else if (action === "drop") dropped.add(node);
  }
  const result = [...front.reverse(), ...back].filter((node) => !dropped.has(node));
  return { step: steps[index], waiting: [...waiting], result, seen };
}

/** Marks a moment on the nodes that are drawn. */
export function momentMarks({ step, waiting, result, seen }: Moment, wording: Wording, drawn: Set<number>): Marks {
  const meanings = { amber: wording.waits, green: wording.done, accent: "this step" };
  const marks: Marks = { ...noMarks(meanings), lit: seen, monochrome: true };
  for (const id of waiting) if (drawn.has(id)) marks.nodes.set(id, { tone: "amber", filled: true, tag: wording.waits });
  result.forEach((id, index) => {
    const tag = wording.counts ? `${wording.done} #${index + 1}` : wording.done;
    if (drawn.has(id)) marks.nodes.set(id, { tone: "green", filled: true, tag });
  });
  if (step?.from !== undefined) marks.edges.push({ from: step.from, to: step.node, tone: "accent" });
  return marks;
}
