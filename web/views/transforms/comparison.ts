import type { Side } from "../../../bindings/comparison.ts";
import type { RemoteModule, Step } from "../../core/remote-module.ts";
import { follow } from "../../state/follow.ts";
import type { Store } from "../../state/store.ts";
import { moduleAt, type Work } from "../../state/work.ts";
import { transformsState } from "./state.ts";

/** One step of the pipeline, with a module on each side. */
export interface Comparison extends Record<Side, RemoteModule> {
  step: Step;
  /** The passes up to this step, which say what its declared state is about. */
  subject: string;
  /** The side that the other panes show. */
  shown: Side;
  /** Selects an instruction of either side, turning the panes to that side only if the other does not have it. */
  select(side: Side, instruction: number, replace?: boolean): Promise<void>;
}

/** `number` counts steps from 1. The work must be showing the module on one side of that step. */
export function compare(store: Store, work: Work, number: number): Comparison | undefined {
  const step = work.steps[number - 1];
  if (!step) return undefined;
  const indexes = { before: number - 1, after: number };
  return {
    step,
    subject: work.passes.slice(0, number).join(),
    before: moduleAt(work, indexes.before),
    after: step.module,
    shown: work.shown === number ? "after" : "before",
    async select(side, instruction, replace) {
      const there = follow(work.steps, instruction, indexes[side], work.shown);
      const onBothSides = follow(work.steps, there, work.shown, indexes[side]) === instruction;
      if (!onBothSides) {
        store.setState(transformsState, { compared: number });
        await store.showStep(indexes[side]);
      }
      await store.selectInstruction(onBothSides ? there : instruction, { replace });
    },
  };
}
