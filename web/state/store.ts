import type { ReadonlySignal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { Core } from "../core/core.ts";
import type { RemoteModule } from "../core/remote-module.ts";
import { createAppearance } from "./appearance.ts";
import { createDocuments } from "./documents.ts";
import { createEditing } from "./editing.ts";
import { createNotices } from "./notices.ts";
import { createPipeline } from "./pipeline.ts";
import { createDesk, type Work } from "./work.ts";

/** All the state of one inspector. Nothing is shared between two on a page. */
export function createStore({ embedded }: { embedded: boolean }) {
  const core = new Core();
  const notices = createNotices();
  const appearance = createAppearance();
  const desk = createDesk(notices);
  const editing = createEditing(core, desk);
  const pipeline = createPipeline(desk, notices);
  return {
    /** Whether this is an element in someone else's page. */
    embedded,
    core,
    work: desk.work as ReadonlySignal<Work | undefined>,
    /** The module that the panes show: the original, or the result of a pass. */
    module: desk.module,
    ...notices,
    ...appearance,
    ...desk.navigation,
    ...editing,
    ...pipeline,
    ...createDocuments({ core, desk, notices, appearance, editing, pipeline }),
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
