import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Diagnostic, InstructionDetails } from "spirv-inspector";
import type { RemoteModule } from "../core/remote-module.ts";
import type { History, Move } from "./history.ts";
import type { Notices } from "./notices.ts";
import type { Bookmark, Place } from "./place.ts";

export type SelectOptions = Pick<Move, "replace" | "from">;

/** The selection that all panes share. */
export function createNavigation(
  module: ReadonlySignal<RemoteModule | undefined>,
  history: History,
  { notice, report }: Notices,
) {
  const selection = signal<InstructionDetails>();
  const functionId = signal<number>();
  const entryPoint = signal<number>();
  const problem = signal<Diagnostic>();
  const hover = signal<number>();
  const tracked = signal<number>();
  const followed = computed(() => tracked.value ?? selection.value?.id);
  let lastRequest = 0;

  /** Resolves to whether the move happened: a later one, or another module, overtakes it. */
  async function move(
    find: (module: RemoteModule) => Promise<number | undefined>,
    options?: SelectOptions,
    also?: () => void,
  ) {
    const from = module.peek();
    const action = history.action();
    const request = ++lastRequest;
    try {
      const index = from && (await find(from));
      if (!from || index === undefined || index < 0 || index >= from.instructionCount) return false;
      const details = await from.ask("instruction", index);
      if (request !== lastRequest || from !== module.peek()) return false;
      batch(() => {
        if (index !== selection.peek()?.instruction || (options?.from ?? index) !== index)
          history.leave({ ...options, action });
        selection.value = details;
        const declared = from.entryPoints.findIndex((candidate) => candidate.instruction === index);
        if (declared >= 0) entryPoint.value = declared;
        const entered = from.functions.find(({ id }) => id === from.entryPoints[declared]?.function);
        functionId.value = details.function ?? entered?.id ?? functionId.peek();
        problem.value = undefined;
        tracked.value = undefined;
        also?.();
      });
      return true;
    } catch (error) {
      report("Could not select that", error);
      return false;
    }
  }

  /** An id that nothing defines leads to its first use. */
  async function locate(from: RemoteModule, id: number) {
    const definition = await from.ask("definition", id);
    if (definition !== undefined) return definition;
    const [label = id] = await from.ask("labels", [id]);
    notice.value = { kind: "info", title: `Nothing defines %${label}` };
    return (await from.ask("uses", id))[0]?.instruction;
  }

  const selectInstruction = (index: number, options?: SelectOptions) => move(async () => index, options);
  const selectId = (id: number, options?: SelectOptions) => move((from) => locate(from, id), options);

  return {
    /** The selected instruction, with its `id`, `function` and `block`. */
    selection: selection as ReadonlySignal<InstructionDetails | undefined>,
    /** The function that per-function views show. Selecting inside another one changes it. */
    functionId,
    /** An index into the module's entry points. */
    entryPoint,
    /** The problem that the user picked, for graphs to draw. The next selection clears it. */
    problem,
    /** The id under the pointer. */
    hover,
    /** The id whose uses the user is going through, or else the selected one. */
    followed,
    selectInstruction,
    selectId,

    /** Selects an instruction that uses an id, and keeps to that id. */
    selectUse: (id: number, instruction: number) =>
      move(
        async () => instruction,
        undefined,
        () => (tracked.value = id),
      ),

    async selectProblem(diagnostic: Diagnostic) {
      const [id] = diagnostic.ids;
      if (diagnostic.instruction !== undefined) await selectInstruction(diagnostic.instruction);
      else if (id !== undefined) await selectId(id);
      batch(() => {
        problem.value = diagnostic;
        if (diagnostic.function !== undefined) functionId.value = diagnostic.function;
      });
    },

    clearSelection() {
      batch(() => {
        selection.value = undefined;
        tracked.value = undefined;
        problem.value = undefined;
      });
    },

    bookmark: (): Bookmark => ({
      select: selection.value?.label,
      instruction: selection.value?.instruction,
      function: module.value?.functions.find(({ id }) => id === functionId.value)?.label,
      entryPoint: entryPoint.value,
      wholeModule: (entryPoint.value === undefined && Boolean(module.value?.entryPoints.length)) || undefined,
      followed: tracked.value,
      problem: problem.value,
    }),

    arrive(place: Place) {
      selection.value = place.selection;
      functionId.value = place.functionId;
      entryPoint.value = place.entryPoint;
      problem.value = place.problem;
      hover.value = undefined;
      tracked.value = place.followed;
    },
  };
}
