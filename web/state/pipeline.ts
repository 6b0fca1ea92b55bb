import { computed, signal } from "@preact/signals";
import { follow } from "./follow.ts";
import type { Notices } from "./notices.ts";
import { type Desk, passesOf, type Work } from "./work.ts";

/** Builds, steps through and undoes the pipeline of passes. */
export function createPipeline(desk: Desk, notices: Notices) {
  const undoable = signal<string[][]>([]);

  /** Shows `next`, whose first `shared` steps are those of `work`, with the selection following its instruction. */
  async function switchTo(work: Work, next: Work, shared: number) {
    const via = Math.min(shared, work.shown, next.shown);
    const carry = (instruction: number) =>
      follow(next.steps, follow(work.steps, instruction, work.shown, via), via, next.shown);
    const { instruction, ...bookmark } = desk.navigation.bookmark();
    // Labels cannot be trusted here: passes renumber ids and strip names.
    const followed = instruction === undefined ? undefined : carry(instruction);
    const inFunction = desk.navigation.selection.peek()?.function !== undefined;
    const place = { instruction: followed, function: inFunction ? undefined : bookmark.function };
    await desk.show(next, { ...place, entryPoint: bookmark.entryPoint }, { carry });
  }

  const change = (apply: (work: Work) => Promise<void>) =>
    desk
      .inTurn(async () => {
        const work = desk.work.peek();
        if (work) await apply(work);
      })
      .catch((error) => notices.report("Could not change the pipeline", error));

  /** Resolves to whether the pipeline changed. */
  async function rebuild(work: Work, passes: string[]) {
    const differs = work.steps.findIndex((step, index) => step.pass !== passes[index]);
    const shared = differs < 0 ? work.steps.length : differs;
    const steps = await desk.runPasses(work.original, passes, work.steps.slice(0, shared));
    if (steps.length === shared && shared === work.steps.length) return false;
    await switchTo(work, { ...work, steps, shown: steps.length }, shared);
    return true;
  }

  const editPasses = (edit: (passes: string[], shown: number) => string[]) =>
    change(async (work) => {
      const before = passesOf(work);
      if (await rebuild(work, edit(before, work.shown))) undoable.value = [...undoable.peek(), before];
    });

  return {
    canUndoPass: computed(() => undoable.value.length > 0),
    /** Replaces the pipeline, and shows its result. Steps that stay the same are not run again. */
    editPasses,
    addPass: (pass: string) => editPasses((passes) => [...passes, pass]),
    undoPass: () =>
      change(async (work) => {
        const passes = undoable.peek().at(-1);
        undoable.value = undoable.peek().slice(0, -1);
        if (passes) await rebuild(work, passes);
      }),
    /** Makes every pane show the module after that many passes. */
    showStep: (shown: number) =>
      change(async (work) => {
        if (shown >= 0 && shown <= work.steps.length && shown !== work.shown) {
          await switchTo(work, { ...work, shown }, work.steps.length);
        }
      }),
    /** For a pipeline that arrives whole: undoing takes its passes off one by one. */
    resetUndo(passes: string[]) {
      undoable.value = passes.map((_, count) => passes.slice(0, count));
    },
  };
}

export type Pipeline = ReturnType<typeof createPipeline>;
