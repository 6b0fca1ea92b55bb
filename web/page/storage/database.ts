// The open modules in IndexedDB, which every tab of the page shares. A module is kept in three parts, so that moving
// about does not write its text again, nor typing its file.
import { createStore, get, keys, promisifyRequest } from "idb-keyval";
import type { Source } from "../../core/protocol.ts";
import { flag, isRecord, listOf, optional, readFields, text, whole } from "../../state/fields.ts";
import { trailField } from "../../state/history.ts";
import type { EditorMemory, OpenModule } from "../../state/open-module.ts";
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

/**
 * Where a tab's text goes when another tab has taken its key. It is not random, so that every tab which rescues the text
 * from a note puts it in the same place.
 */
export const forkKey = (key: string, writer: string) => `${key}+${writer}`;

/** Runs `change` in one transaction, so that no other tab comes between what it reads and what it writes. */
function transact<Value>(change: (store: IDBObjectStore) => Promise<Value>): Promise<Value> {
  return database("readwrite", async (store) => {
    const value = await change(store);
    await promisifyRequest(store.transaction);
    return value;
  });
}

const storedText = (store: IDBObjectStore, key: string) =>
  promisifyRequest<{ draft?: string; stamp: Stamp } | undefined>(store.get([key, "text"]));

/** Where another tab has written a different text in the meantime, both are kept: this one goes under a new key. */
export function writeModule(module: OpenModule, before: Saved | undefined, now: Stamp): Promise<Saved> {
  const isForeign = (found: Stamp) => !isKnown(found, now.writer, before?.stamp);
  return transact(async (store) => {
    let key = before?.key ?? module.id;
    let found = await storedText(store, key);
    let changed = changedParts(module, found && before?.module);
    while (found && changed.includes("text") && isForeign(found.stamp) && found.draft !== module.draft) {
      key = forkKey(key, now.writer);
      found = await storedText(store, key);
      changed = partNames;
    }
    // The same text keeps its stamp, or the tab that wrote it first would take it for a change.
    const stamp = found && isForeign(found.stamp) ? found.stamp : now;
    for (const part of changed) store.put({ ...partOf(module, part), ...(part === "text" && { stamp }) }, [key, part]);
    return { key, module, stamp: before && !changed.includes("text") ? before.stamp : stamp };
  });
}

/** A text that another tab has changed in the meantime stays. */
export const deleteModule = ({ key, stamp }: Saved, writer: string) =>
  transact(async (store) => {
    const found = await storedText(store, key);
    if (!found || isKnown(found.stamp, writer, stamp)) for (const part of partNames) store.delete([key, part]);
  });
