// The open modules in IndexedDB, which every tab of the page shares. A module is kept in three parts, so that moving
// about does not write its text again, nor typing its file.
import { createStore, get, keys, promisifyRequest } from "idb-keyval";
import type { Source } from "../../core/protocol.ts";
import { flag, isRecord, listOf, optional, readFields, text, whole } from "../../state/fields.ts";
import { trailField } from "../../state/history.ts";
import { type EditorMemory, newId, type OpenModule } from "../../state/open-module.ts";
import { readScreen } from "../../state/screen.ts";

/** The format's version is in the name, so that another version finds nothing rather than something wrong. */
export const storageName = "spirv-inspector-workspace-v2";

const database = createStore(storageName, "modules");

const parts = {
  file: ["source", "previous"],
  text: ["draft", "assembled", "editor"],
  place: ["name", "served", "conflict", "passes", "earlierPasses", "screen", "trail", "shownAt"],
} as const;

type Part = keyof typeof parts;
const partNames = Object.keys(parts) as Part[];

/** Says which tab wrote a text, and when. */
export interface Stamp {
  writer: string;
  time: number;
}

/** What one tab knows of a module in the database. */
export interface Saved {
  key: string;
  module: OpenModule;
  stamp: Stamp;
}

const placeFields = {
  name: text("module"),
  served: optional(text()),
  conflict: optional(flag()),
  passes: listOf(text()),
  earlierPasses: listOf(listOf(text())),
  trail: trailField,
  shownAt: whole(),
};

const textFields = {
  draft: optional(text()),
  assembled: optional<Source>({
    initial: "",
    accepts: (value) => typeof value === "string" || value instanceof Uint8Array,
  }),
  editor: optional<EditorMemory>({
    initial: { doc: "" },
    accepts: (value) => isRecord(value) && typeof value.doc === "string",
  }),
};

export const partOf = (module: OpenModule, part: Part) =>
  Object.fromEntries(parts[part].map((field) => [field, module[field]]));

export const readPlace = (place: unknown) => ({
  ...readFields(placeFields, place),
  screen: readScreen(isRecord(place) && place.screen),
});

export const changedParts = (module: OpenModule, before?: OpenModule) =>
  partNames.filter((part) => !before || parts[part].some((field) => module[field] !== before[field]));

/** Each part is asked for by itself, so that decoding many large modules is not one long task. */
export async function readModules(): Promise<Saved[]> {
  const all = new Set((await keys<[string, Part]>(database)).map(([key]) => key));
  async function read(key: string): Promise<Saved[]> {
    const [file, typed, place] = await Promise.all(partNames.map((part) => get([key, part], database)));
    if (!file || !typed) return [];
    const module = { ...file, ...readFields(textFields, typed), ...readPlace(place), id: key };
    return [{ key, module, stamp: typed.stamp }];
  }
  return (await Promise.all([...all].map(read))).flat();
}

/** Whether a text in the database is one that the tab has seen, and so may replace. */
export const isKnown = (found: Stamp, writer: string, seen?: Stamp) =>
  found.writer === writer || (found.writer === seen?.writer && found.time === seen.time);

/** Runs `change` in one transaction with the reading of a module's stamp, so that no other tab comes between. */
function withStamp<Value>(key: string, change: (store: IDBObjectStore, found?: Stamp) => Value): Promise<Value> {
  return database("readwrite", async (store) => {
    const found = await promisifyRequest(store.get([key, "text"]));
    const value = change(store, found?.stamp);
    await promisifyRequest(store.transaction);
    return value;
  });
}

/** Where another tab has changed the text in the meantime, both are kept: this one goes under a new key. */
export function writeModule(module: OpenModule, before: Saved | undefined, stamp: Stamp): Promise<Saved> {
  const oldKey = before?.key ?? module.id;
  return withStamp(oldKey, (store, found) => {
    const changed = changedParts(module, found && before?.module);
    const forks = found && changed.includes("text") && !isKnown(found, stamp.writer, before?.stamp);
    const key = forks ? newId() : oldKey;
    for (const part of forks ? partNames : changed)
      store.put({ ...partOf(module, part), ...(part === "text" && { stamp }) }, [key, part]);
    return { key, module, stamp: before && !changed.includes("text") ? before.stamp : stamp };
  });
}

/** A text that another tab has changed in the meantime stays. */
export const deleteModule = ({ key, stamp }: Saved, writer: string) =>
  withStamp(key, (store, found) => {
    if (!found || isKnown(found, writer, stamp)) for (const part of partNames) store.delete([key, part]);
  });
