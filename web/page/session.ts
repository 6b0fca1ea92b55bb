// Keeps each tab's work through a reload. IndexedDB has room for any module, but a write that is under way when the
// page goes is lost; session storage is small, but is written at once. So the first has the module, and the second has
// the view, the selection and the last few keystrokes.
import { effect } from "@preact/signals";
import { createStore as createDatabase, delMany, get, keys, set } from "idb-keyval";
import { type Scene, sceneFrom } from "../state/scene.ts";
import type { Store } from "../state/store.ts";

/** The format's version is in the name, so that another version finds nothing rather than something wrong. */
const name = "spirv-inspector-session-v1";
const keptTabs = 16;
const pauseMilliseconds = 300;

type Content = Pick<Scene, "name" | "source" | "draft">;

const database = createDatabase(name, "tabs");

export async function savedScene(): Promise<Scene | undefined> {
  const { key, ...fields } = JSON.parse(sessionStorage.getItem(name) ?? "{}");
  const content = key && (await get<Content>(key, database));
  const source = content?.source ?? fields.draft;
  return source === undefined ? undefined : sceneFrom({ ...content, ...fields }, source);
}

export function keepSession(store: Store): void {
  // A key for each load of the page, as a duplicated tab starts with a copy of the session storage.
  const key = `${Date.now()} ${Math.random()}`;
  const previousKey: string | undefined = JSON.parse(sessionStorage.getItem(name) ?? "{}").key;
  let written: Content | undefined;

  function note() {
    const scene = store.scene();
    if (!scene) return;
    const { source: _, draft, ...fields } = scene;
    const unwritten = draft === written?.draft ? undefined : draft;
    sessionStorage.setItem(name, JSON.stringify({ ...fields, draft: unwritten, key: written ? key : previousKey }));
  }

  async function write(content: Content) {
    await set(key, content, database);
    written = content;
    note();
    const others = (await keys(database)).filter((other) => other !== key);
    await delMany(others.slice(0, -keptTabs), database);
  }

  effect(() => {
    const work = store.work.value;
    if (!work) return;
    const content = { name: work.name, source: work.original.source, draft: store.draft.value };
    if (content.source === written?.source && content.draft === written.draft) return;
    const save = () => write(content).catch((error) => store.report("A reload would lose this module", error));
    const timer = setTimeout(save, content.draft === undefined ? 0 : pauseMilliseconds);
    return () => clearTimeout(timer);
  });

  addEventListener("beforeunload", (event) => {
    try {
      note();
    } catch {
      // No room for the last keystrokes: the browser asks before leaving, which gives the database its time.
      if (store.draft.value !== undefined) event.preventDefault();
    }
  });
  // Phones close a hidden tab without any other event.
  document.addEventListener("visibilitychange", () => written && written.draft === store.draft.value && note());
}
