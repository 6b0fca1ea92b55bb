// The list of open modules. One is on the desk; the rest are plain data until they are shown again.
import { batch, computed, signal } from "@preact/signals";
import type { Core } from "../core/core.ts";
import { RemoteModule } from "../core/remote-module.ts";
import type { Desk } from "./desk.ts";
import { currentVersion, type OpenModule, uniqueTime } from "./open-module.ts";
import { releaseWork, runPasses, type Work } from "./work.ts";

/** This many of the modules that were shown last stay in the worker, so that going back to one is instant. */
const mostParked = 3;

export type Change = (module: OpenModule) => OpenModule;

export function createWorkspace(core: Core, desk: Desk) {
  /** For the module on show, the desk has newer values of the screen, the trail and the plan. */
  const stored = signal<OpenModule[]>([]);
  const parked = new Map<string, Work>();

  const modules = computed(() => {
    const work = desk.work.value;
    if (!work) return stored.value;
    const { id, passes, earlierPasses } = work;
    const live = { passes, earlierPasses, screen: desk.screen(), trail: desk.history.trail.value };
    return stored.value.map((module) => (module.id === id ? { ...module, ...live } : module));
  });
  const find = (id: string | undefined) => modules.peek().find((module) => module.id === id);

  function put(module: OpenModule) {
    const others = modules.peek().filter(({ id }) => id !== module.id);
    stored.value = [...others, module].sort((a, b) => (a.id < b.id ? -1 : 1));
  }

  function unpark(id: string, next?: Work) {
    const work = parked.get(id);
    parked.delete(id);
    if (work) releaseWork(work, next);
  }

  /**
   * Brings a module on show, and adds it to the list if it is new. If that fails, nothing has changed. `change` is
   * applied anew after each wait, so that what the user does in the meantime is kept.
   */
  async function enter(module: OpenModule, change: Change = (same) => same, loaded?: RemoteModule) {
    const { id } = module;
    const changed = () => change(find(id) ?? module);
    const left = desk.work.peek();
    const old = left?.id === id ? left : parked.get(id);
    const { name } = changed();
    const source = currentVersion(changed());
    // Another name may mean another stage.
    const unchanged = old?.name === name ? old.original : undefined;
    const original = [unchanged, loaded].find((candidate) => candidate?.source === source);
    if (loaded !== original) loaded?.release();

    const { passes, earlierPasses } = changed();
    const next = {
      id,
      name,
      passes,
      earlierPasses,
      original: original ?? (await RemoteModule.load(core, source, name)),
    };
    const run = await runPasses(next.original, passes, next.original === old?.original ? old.steps : []);
    await desk.show({ ...next, ...run }, changed().screen, () => {
      const entered = { ...changed(), shownAt: uniqueTime() };
      put(entered);
      desk.setScreen(entered.screen);
      if (left?.id !== id || entered.trail.at !== desk.history.trail.peek().at) desk.history.resume(entered.trail);
      else desk.history.trail.value = entered.trail;
    });

    unpark(id, desk.work.peek());
    if (left && left.id !== id) parked.set(left.id, left);
    for (const oldest of [...parked.keys()].slice(0, -mostParked)) unpark(oldest);
  }

  return {
    modules,
    active: computed(() => modules.value.find(({ id }) => id === desk.work.value?.id)),
    find,
    enter,
    /** Adds a module or replaces it, without showing it. Of the one on show, only the text can be changed so. */
    put,

    remove(id: string) {
      const work = desk.work.peek();
      batch(() => {
        stored.value = modules.peek().filter((module) => module.id !== id);
        if (work?.id === id) desk.work.value = undefined;
      });
      if (work?.id === id) releaseWork(work);
      unpark(id);
    },
  };
}

export type Workspace = ReturnType<typeof createWorkspace>;
