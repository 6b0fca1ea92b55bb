// A write to the database that is under way when the page goes is lost. Web storage is small, but is written at once,
// so a tab that is hidden leaves notes there: in session storage its own place, which other tabs must not move, and in
// local storage, which outlives the tab, the last keystrokes.

import { blankSource } from "../../core/protocol.ts";
import { flag, isRecord, listOf, optional, readFields, shape, text, whole } from "../../state/fields.ts";
import { newModule, type OpenModule, withText } from "../../state/open-module.ts";
import { forkKey, isKnown, partOf, readPlace, type Saved, type Stamp, storageName } from "./database.ts";

/** A longer text is noted only if the database does not have it yet. */
const longestSpareText = 200_000;
const unsavedPrefix = `${storageName}-unsaved-`;

const stampField = shape<Stamp>({ writer: text(), time: whole() });
const noteFields = {
  stamp: stampField,
  active: optional(text()),
  presenting: flag(),
  modules: { initial: [] as unknown[], accepts: Array.isArray },
};
const entryFields = {
  key: text(),
  seen: optional(stampField),
  hasText: flag(),
  draft: optional(text()),
  /** The source of a module that was opened too late to reach the database. */
  sourceText: optional(text()),
  sourceBytes: optional(listOf(whole())),
};

function noteSource({ source }: OpenModule) {
  if (source.length > longestSpareText) return {};
  return typeof source === "string" ? { sourceText: source } : { sourceBytes: [...source] };
}

export type Note = ReturnType<typeof parseNote>;

const parseNote = (json: string | null) => readFields(noteFields, JSON.parse(json ?? "{}"));

export const readTabNote = () => parseNote(sessionStorage.getItem(storageName));

export const forgetTabNote = () => sessionStorage.removeItem(storageName);

/** Those of every tab, open or closed. */
export const readUnsavedNotes = () =>
  Object.keys(localStorage)
    .filter((key) => key.startsWith(unsavedPrefix))
    .map((key) => parseNote(localStorage.getItem(key)));

export const forgetUnsavedNote = (writer: string) => localStorage.removeItem(unsavedPrefix + writer);

interface Tab {
  modules: OpenModule[];
  saved: Map<string, Saved>;
  active?: string;
  presenting: boolean;
}

/** Throws if there is no room. */
export function leaveNotes({ modules, saved, active, presenting }: Tab, stamp: Stamp): void {
  const isUnsaved = ({ id, draft }: OpenModule) => draft !== saved.get(id)?.module.draft;
  function entryOf(module: OpenModule) {
    const { key = module.id, stamp: seen } = saved.get(module.id) ?? {};
    const hasText = isUnsaved(module) || (module.draft !== undefined && module.draft.length <= longestSpareText);
    const source = saved.has(module.id) ? {} : noteSource(module);
    return { key, seen, hasText, draft: hasText ? module.draft : undefined, ...source, place: partOf(module, "place") };
  }
  const unsaved = modules.filter(isUnsaved).map(entryOf);
  if (unsaved.length > 0)
    localStorage.setItem(unsavedPrefix + stamp.writer, JSON.stringify({ stamp, modules: unsaved }));
  const activeKey = saved.get(active ?? "")?.key ?? active;
  sessionStorage.setItem(
    storageName,
    JSON.stringify({ stamp, active: activeKey, presenting, modules: modules.map(entryOf) }),
  );
}

/**
 * Brings the modules from the database up to date with a note. A noted text never replaces one that another tab has
 * written since: it becomes a module of its own. Gives the id of the module that each noted key has become.
 */
export function applyNote(note: Note, modules: Map<string, OpenModule>, saved: Map<string, Saved>) {
  const ids = new Map<string | undefined, string>();
  for (const entry of note.modules) {
    const { key, seen, hasText, draft, sourceText, sourceBytes } = readFields(entryFields, entry);
    const place = readPlace(isRecord(entry) && entry.place);
    const source = sourceText ?? (sourceBytes && Uint8Array.from(sourceBytes));
    const noted = source === undefined ? undefined : { ...newModule({ name: place.name, source, draft }), id: key };
    const found = modules.get(key) ?? noted;
    const stamp = saved.get(key)?.stamp;
    const isOvertaken = stamp?.writer === note.stamp.writer && stamp.time > note.stamp.time;
    let module = found;
    if (hasText && !isOvertaken && draft !== found?.draft) {
      const retyped = found && { ...withText(found, draft), assembled: found.assembled };
      if (retyped && stamp && isKnown(stamp, note.stamp.writer, seen)) module = retyped;
      else if (draft !== undefined) {
        const twin = [...modules.values()].find((other) => other.draft === draft && other.name === place.name);
        let id = forkKey(key, note.stamp.writer);
        while (modules.has(id)) id = forkKey(id, note.stamp.writer);
        module = twin ?? { ...(retyped ?? newModule({ name: place.name, source: blankSource, draft })), id };
      }
    }
    if (!module) continue;
    modules.set(module.id, isOvertaken ? module : { ...module, ...place });
    ids.set(key, module.id);
  }
  return ids;
}
