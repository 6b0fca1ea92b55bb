import { computed } from "@preact/signals";
import type { Desk } from "./desk.ts";
import { follow } from "./follow.ts";
import { mapStops } from "./history.ts";
import type { Notices } from "./notices.ts";
import type { Stop } from "./screen.ts";
import { type Plan, releaseWork, replanned, runPasses, samePasses, sharedSteps, type Work } from "./work.ts";

/** A stop in `work`, as it stands at a step of `next`. Its labels are left out: passes renumber ids and strip names. */
function carry(stop: Stop, work: Work, next: Work, step?: number): Stop {
  const from = Math.min(stop.step ?? work.steps.length, work.steps.length);
  const to = step ?? next.steps.length;
  const via = Math.min(sharedSteps(work.steps, next.passes), from, to);
  const { instruction, entryPoint, wholeModule, view, pane, views } = stop;
  const followed =
    instruction === undefined ? undefined : follow(next.steps, follow(work.steps, instruction, from, via), via, to);
  return { instruction: followed, entryPoint, wholeModule, step, view, pane, views };
}

/** Builds, steps through and undoes the pipeline of passes. */
export function createPipeline(desk: Desk, notices: Notices) {
  const { history, shared } = desk;

  /** Shows a step of `next`, with the selection following its instruction. */
  function switchTo(work: Work, next: Work, step: number | undefined, set: () => void) {
    const stop = desk.stop();
    const inFunction = shared.selection.peek()?.function !== undefined;
    return desk.show(next, { ...carry(stop, work, next, step), function: inFunction ? undefined : stop.function }, set);
  }

  const change = (apply: (work: Work) => Promise<void>) =>
    desk
      .inTurn(async () => {
        const work = desk.work.peek();
        if (work) await apply(work);
      })
      .catch((error) => notices.report("Could not change the pipeline", error));

  const run = async (work: Work, plan: Plan): Promise<Work> => ({
    ...work,
    ...plan,
    ...(await runPasses(work.original, plan.passes, work.steps)),
  });

  const adopt = (work: Work, next: Work) =>
    switchTo(work, next, undefined, () => {
      history.trail.value = mapStops(history.trail.peek(), (stop) => carry(stop, work, next));
    });

  const editPasses = (edit: (passes: string[], shown: number) => string[]) =>
    change(async (work) => {
      const next = await run(work, replanned(work, edit(work.passes, work.shown)));
      const { refusal, steps } = next;
      // A pass that refuses as it is added is not kept. One that was there already waits for the module to change.
      const isAdded = steps.length >= work.passes.length;
      if (!refusal || !isAdded) return adopt(work, next);
      if (!refusal.cancelled) {
        notices.notice.value = { kind: "error", title: `${refusal.pass} changed nothing`, detail: refusal.reason };
      }
      const passes = next.passes.slice(0, steps.length);
      if (samePasses(passes, work.passes)) releaseWork(next, work);
      else await adopt(work, { ...next, ...replanned(work, passes), refusal: undefined });
    });

  return {
    canUndoPass: computed(() => (desk.work.value?.earlierPasses.length ?? 0) > 0),
    /** Replaces the pipeline, and shows its result. Steps that stay the same are not run again. */
    editPasses,
    addPass: (pass: string) => editPasses((passes) => [...passes, pass]),

    /** Mends the module on show by adding those of the passes that the pipeline does not go on to run. */
    repair(repairs: string[]) {
      const seen = desk.module.peek();
      return editPasses((passes, shown) => {
        const coming = passes.slice(Math.max(shown - 1, 0));
        // The second click of a double click is about a module that the first has replaced.
        return seen === desk.module.peek() ? [...passes, ...repairs.filter((pass) => !coming.includes(pass))] : passes;
      });
    },

    undoPass: () =>
      change(async (work) => {
        const passes = work.earlierPasses.at(-1);
        if (passes) await adopt(work, await run(work, { passes, earlierPasses: work.earlierPasses.slice(0, -1) }));
      }),

    /** Makes every pane show the module after that many passes. */
    showStep(shown: number) {
      const action = history.action();
      return change(async (work) => {
        if (shown < 0 || shown > work.steps.length || shown === work.shown) return;
        await switchTo(work, work, shown, () => history.leave({ action }));
      });
    },
  };
}
