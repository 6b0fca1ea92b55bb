import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Diagnostic, InstructionDetails } from "spirv-inspector";
import type { RemoteModule } from "../core/remote-module.ts";
import type { Notices } from "./notices.ts";
import type { Bookmark, Place } from "./place.ts";

export interface SelectOptions {
  /** Moves without a new entry in the history, as an arrow key should. */
  replace?: boolean;
}

/** The selection that all panes share, and its history. */
export function createNavigation(module: ReadonlySignal<RemoteModule | undefined>, { notice, report }: Notices) {
  const selection = signal<InstructionDetails>();
  const functionId = signal<number>();
  const entryPoint = signal<number>();
  const problem = signal<Diagnostic>();
  const hover = signal<number>();
  const tracked = signal<number>();
  const history = signal({ visited: [] as number[], at: -1 });
  const followed = computed(() => tracked.value ?? selection.value?.id);
  let lastRequest = 0;

  /** Resolves to whether the move happened: a later one, or another module, overtakes it. */
  async function move(find: (module: RemoteModule) => Promise<number | undefined>, record: (at: number) => void) {
    const from = module.peek();
    const request = ++lastRequest;
    try {
      const index = from && (await find(from));
      if (!from || index === undefined || index < 0 || index >= from.instructionCount) return false;
      const details = await from.ask("instruction", index);
      if (request !== lastRequest || from !== module.peek()) return false;
      batch(() => {
        selection.value = details;

        const declared = from.entryPoints.findIndex((candidate) => candidate.instruction === index);
        if (declared >= 0) entryPoint.value = declared;
        const entered = from.functions.find(({ id }) => id === from.entryPoints[declared]?.function);
        functionId.value = details.function ?? entered?.id ?? functionId.peek();
        problem.value = undefined;
        tracked.value = undefined;
        record(index);
      });
      return true;
    } catch (error) {
      report("Could not select that", error);
      return false;
    }
  }

  const visit = (options?: SelectOptions) => (instruction: number) => {
    const { visited, at } = history.peek();
    if (visited[at] === instruction) return;
    const kept = visited.slice(0, options?.replace ? Math.max(at, 0) : at + 1);
    history.value = { visited: [...kept, instruction], at: kept.length };
  };

  /** An id that nothing defines leads to its first use. */
  async function locate(from: RemoteModule, id: number) {
    const definition = await from.ask("definition", id);
    if (definition !== undefined) return definition;
    const [label = id] = await from.ask("labels", [id]);
    notice.value = { kind: "info", title: `Nothing defines %${label}` };
    return (await from.ask("uses", id))[0]?.instruction;
  }

  function travel(by: number) {
    const { visited, at } = history.peek();
    const arrive = () => {
      history.value = { visited, at: at + by };
    };
    return move(async () => visited[at + by], arrive);
  }

  const selectInstruction = (index: number, options?: SelectOptions) => move(async () => index, visit(options));
  const selectId = (id: number, options?: SelectOptions) => move((from) => locate(from, id), visit(options));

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
    canGoBack: computed(() => history.value.at > 0),
    canGoForward: computed(() => history.value.at < history.value.visited.length - 1),
    selectInstruction,
    selectId,
    goBack: () => travel(-1),
    goForward: () => travel(1),

    /** Selects an instruction that uses an id, and keeps to that id. */
    selectUse: (id: number, instruction: number) =>
      move(
        async () => instruction,
        (index) => {
          visit()(index);
          tracked.value = id;
        },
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
    }),

    /** Moves to another module's place. The history comes along only if `carry` says where its instructions went. */
    arrive(place: Place, carry?: (instruction: number) => number) {
      const { visited, at } = history.peek();
      const start = place.selection ? [place.selection.instruction] : [];
      history.value = carry ? { visited: visited.map(carry), at } : { visited: start, at: start.length - 1 };
      selection.value = place.selection;
      functionId.value = place.functionId;
      entryPoint.value = place.entryPoint;
      problem.value = undefined;
      hover.value = undefined;
      tracked.value = undefined;
    },
  };
}

export type Navigation = ReturnType<typeof createNavigation>;
