// Keeps the workspace in the browser's storage, and brings it back.
import { effect } from "@preact/signals";
import { messageOf } from "../../state/notices.ts";
import { newId, type OpenModule, uniqueTime } from "../../state/open-module.ts";
import type { Store } from "../../state/store.ts";
import { changedParts, deleteModule, readModules, type Saved, writeModule } from "./database.ts";
import { readFormat1 } from "./format-1.ts";
import { applyNote, forgetTabNote, forgetUnsavedNote, leaveNotes, readTabNote, readUnsavedNotes } from "./notes.ts";

const pauseMilliseconds = 300;

export interface Restored {
  modules: OpenModule[];
  /** The module that this tab had on show before a reload. */
  active?: string;
}

function reasonOf(error: unknown): string {
  const name = error instanceof DOMException ? error.name : undefined;
  if (name === "QuotaExceededError") return "The browser's storage is full.";
  return name === "SecurityError"
    ? "The browser blocks this page's storage."
    : `The browser's storage failed: ${messageOf(error)}`;
}

export function createSaving(store: Store) {
  const writer = newId();
  const stamp = () => ({ writer, time: uniqueTime() });
  /** By the id of the open module. */
  const saved = new Map<string, Saved>();
  /** Clears away what was restored from elsewhere, once it is in the database. */
  let tidy: (() => Promise<void>) | undefined;
  /** The tab may be reloaded again before this module is back on show. */
  let restoredActive: string | undefined;
  let lastSave = Promise.resolve();

  async function restore(): Promise<Restored> {
    for (const found of await readModules()) saved.set(found.key, found);
    const modules = new Map([...saved].map(([key, { module }]) => [key, module]));
    const old = await readFormat1([...modules.values()]);
    for (const module of old.modules) modules.set(module.id, module);
    const unsaved = readUnsavedNotes();
    for (const note of unsaved) applyNote(note, modules, saved);
    const own = readTabNote();
    restoredActive = applyNote(own, modules, saved).get(own.active) ?? old.active;
    store.presenting.value = own.presenting;
    tidy = () => {
      for (const note of unsaved) forgetUnsavedNote(note.stamp.writer);
      return old.forget();
    };
    return { modules: [...modules.values()], active: restoredActive };
  }

  /** One module that does not fit must not keep the others from being saved. */
  async function saveChanges() {
    const modules = store.modules.peek();
    const failures: unknown[] = [];
    const fail = (error: unknown) => void failures.push(error);
    for (const [id, before] of saved) {
      if (!modules.some((module) => module.id === id))
        await deleteModule(before, writer).then(() => saved.delete(id), fail);
    }
    for (const module of modules) {
      const before = saved.get(module.id);
      if (changedParts(module, before?.module).length === 0) continue;
      await writeModule(module, before, stamp()).then((after) => saved.set(module.id, after), fail);
    }
    if (failures.length > 0) throw failures[0];
    if (!hasUnsavedTyping()) forgetUnsavedNote(writer);
    await tidy?.();
    tidy = undefined;
  }

  function save() {
    lastSave = lastSave.then(async () => {
      store.storageFailure.value = await saveChanges().then(() => undefined, reasonOf);
    });
  }

  const hasUnsavedTyping = () => store.modules.peek().some(({ id, draft }) => draft !== saved.get(id)?.module.draft);

  /** Says whether what was typed is safe. */
  function prepareToLeave(): boolean {
    save();
    try {
      const active = store.active.peek()?.id ?? restoredActive;
      leaveNotes({ modules: store.modules.peek(), saved, active, presenting: store.presenting.peek() }, stamp());
      return !store.storageFailure.peek() || !hasUnsavedTyping();
    } catch {
      return !hasUnsavedTyping();
    }
  }

  /** Call this once the restored modules are in the list, since one that is missing from it is deleted. */
  function start() {
    effect(() => {
      const hasNew = store.modules.value.some(({ id }) => !saved.has(id));
      const timer = setTimeout(save, hasNew && !store.storageFailure.peek() ? 0 : pauseMilliseconds);
      return () => clearTimeout(timer);
    });
    addEventListener("beforeunload", (event) => prepareToLeave() || event.preventDefault());
    // Phones close a hidden tab without any other event.
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) prepareToLeave();
      else if (!store.storageFailure.peek()) forgetTabNote();
    });
  }

  return {
    start,
    restore: () =>
      restore().catch((error): Restored => {
        store.storageFailure.value = reasonOf(error);
        saved.clear();
        return { modules: [] };
      }),
  };
}
