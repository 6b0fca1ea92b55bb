// Format 1 kept one module for each load of the page: its content in IndexedDB, and in session storage the key of that
// content, the screen and the last keystrokes.
import { createStore, delMany, entries } from "idb-keyval";
import { blankSource } from "../../core/protocol.ts";
import { newModule, type OpenModule, sameSource } from "../../state/open-module.ts";
import { type Scene, sceneFrom } from "../../state/scene.ts";

const name = "spirv-inspector-session-v1";
const database = createStore(name, "tabs");

type Content = Pick<Scene, "name" | "source" | "draft">;

const isSame = (a: Content, b: Content) => a.name === b.name && a.draft === b.draft && sameSource(a.source, b.source);

/** `known` are the modules of the present format, among which another tab may have put this one's already. */
export async function readFormat1(known: OpenModule[]) {
  const contents = await entries<string, Content>(database);
  const { key, ...fields } = JSON.parse(sessionStorage.getItem(name) ?? "{}");
  // A key began with the time, as an id does.
  const found = contents.map(([id, content]) => ({ ...newModule(sceneFrom(content, content.source)), id }));
  const content = [...found, ...known].find(({ id }) => id === key);
  const source = content?.source ?? (fields.draft === undefined ? undefined : blankSource);
  const scene =
    source === undefined ? undefined : sceneFrom({ name: content?.name, draft: content?.draft, ...fields }, source);
  const own = scene && { ...newModule(scene), ...(content && { id: content.id }) };

  // Each reload made another copy. The newest is kept, since it is the one that an open tab knows by its key.
  const modules = own ? [own] : [];
  for (const module of found.toReversed()) {
    if (module.id !== key && ![...known, ...modules].some((other) => isSame(other, module))) modules.push(module);
  }
  return {
    modules,
    active: own?.id,
    /** For when the modules are safe in the present format. */
    async forget() {
      sessionStorage.removeItem(name);
      await delMany(
        contents.map(([id]) => id),
        database,
      );
    },
  };
}
