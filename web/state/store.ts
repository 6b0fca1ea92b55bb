import { type ReadonlySignal, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { Core } from "../core/core.ts";
import type { RemoteModule } from "../core/remote-module.ts";
import { createAppearance } from "./appearance.ts";
import type { Playhead } from "./debugging.ts";
import type { Declared, Subject } from "./declared.ts";
import { createDesk } from "./desk.ts";
import { createEditing } from "./editing.ts";
import { createManaging } from "./managing.ts";
import { createNotices } from "./notices.ts";
import { createOpening, type LessonReader } from "./opening.ts";
import { createPipeline } from "./pipeline.ts";
import type { Work } from "./work.ts";
import { createWorkspace } from "./workspace.ts";

/** All the state of one inspector. Nothing is shared between two on a page. */
export function createStore({ embedded, readLesson }: { embedded: boolean; readLesson: LessonReader }) {
  const core = new Core();
  const notices = createNotices();
  const appearance = createAppearance();
  const desk = createDesk(notices, appearance);
  const workspace = createWorkspace(core, desk);
  const editing = createEditing(core, desk, workspace);
  const parts = { core, desk, notices, appearance, workspace, editing };
  const opening = createOpening(parts, readLesson);
  return {
    /** Whether this is an element in someone else's page. */
    embedded,
    core,
    work: desk.work as ReadonlySignal<Work | undefined>,
    /** The module that the panes show: the original, or the result of a pass. */
    module: desk.module,
    /** Set while two modules are shown line against line: moves to the next change, or the previous. */
    stepThroughChanges: signal<(by: number) => void>(),
    /** Set while an invocation is being stepped through. */
    playhead: signal<Playhead>(),
    ...notices,
    ...appearance,
    inTurn: desk.inTurn,
    ...desk.shared,
    ...editing,
    ...createPipeline(desk, notices),
    ...opening,
    ...createManaging(parts, opening),
  };
}

export type Store = ReturnType<typeof createStore>;

export const StoreContext = createContext<Store | undefined>(undefined);

export function useStore(): Store {
  const store = useContext(StoreContext);
  if (!store) throw new Error("This component must be inside an inspector.");
  return store;
}

/** For panes and views, which are drawn only while a module is open. */
export function useWork(): Work {
  const work = useStore().work.value;
  if (!work) throw new Error("No module is open.");
  return work;
}

export function useModule(): RemoteModule {
  const module = useStore().module.value;
  if (!module) throw new Error("No module is open.");
  return module;
}

/** A declared state of the module on show, and a function that changes some of its fields. */
export function useDeclared<Values>(declared: Declared<Values>, about?: Subject) {
  const { stateOf, setState } = useStore();
  return [stateOf(declared, about), (change: Partial<Values>) => setState(declared, change, about)] as const;
}
