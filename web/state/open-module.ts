// One module of the workspace, as plain data that can be saved. The functions here make changed copies of it.
import type { Source } from "../core/protocol.ts";
import { extended, mapStops, newTrail, type Trail } from "./history.ts";
import { loosened } from "./place.ts";
import type { Scene } from "./scene.ts";
import { choicesOf, readScreen, type Screen } from "./screen.ts";
import { type Plan, replanned } from "./work.ts";

/** The editor's text, cursor and undo history, in CodeMirror's JSON. */
export interface EditorMemory {
  doc: string;
}

export interface OpenModule extends Plan {
  /** Ids sort in the order in which their modules were opened. */
  id: string;
  name: string;
  /** Tells apart the files that the command serves. */
  served?: string;
  /** As it was opened, or as a served file last stood. */
  source: Source;
  /** What a served file held before it was last rewritten. */
  previous?: Source;
  /** What the user has typed; absent while that is no different from the source. */
  draft?: string;
  /** The last draft that assembled, or else the source that the draft began as, if that has been replaced. */
  assembled?: Source;
  editor?: EditorMemory;
  /** Set when a served file changed under a draft, until the user chooses between them. */
  conflict?: boolean;
  screen: Screen;
  trail: Trail;
  /** When it was last brought on show. */
  shownAt: number;
}

let lastTime = 0;

/** The time, but never the same one twice. */
export function uniqueTime(): number {
  lastTime = Math.max(lastTime + 1, Date.now());
  return lastTime;
}

export const newId = () => `${uniqueTime()}-${Math.random().toString(36).slice(2)}`;

export function newModule({ name, source, draft, passes = [], ...screen }: Scene): OpenModule {
  // A pipeline that arrives whole is undone one pass at a time.
  const earlierPasses = passes.map((_, count) => passes.slice(0, count));
  const rest = { screen: readScreen(screen), trail: newTrail, shownAt: 0 };
  return { id: newId(), name, source, draft, passes, earlierPasses, ...rest };
}

/** What the views show, before any pass. */
export const currentVersion = ({ assembled, source }: OpenModule): Source => assembled ?? source;

/** What the module was before the user's edits, or else before its file was last rewritten. */
export const previousVersion = ({ draft, source, previous }: OpenModule) => (draft === undefined ? previous : source);

/** Whether closing it would lose anything that the user typed, now or in the undo history. */
export const holdsTyping = ({ draft, editor }: OpenModule) => draft !== undefined || editor !== undefined;

export function sameSource(a: Source, b: Source): boolean {
  if (a === b || typeof a === "string" || typeof b === "string" || a.length !== b.length) return a === b;
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}

export const lastShown = (modules: OpenModule[]) => modules.toSorted((a, b) => a.shownAt - b.shownAt).at(-1);

/** For another version of the same module. */
export const withLoosePlaces = (module: OpenModule): OpenModule => ({
  ...module,
  screen: loosened(module.screen),
  trail: mapStops(module.trail, loosened),
});

/** Replaces the text, or with none goes back to the source. The editor can undo this. */
export function withText(module: OpenModule, text?: string): OpenModule {
  const draft = text === module.source ? undefined : text;
  if (draft === module.draft) return module;
  const doc = module.draft ?? (typeof module.source === "string" ? module.source : undefined);
  const editor = module.editor ?? (doc === undefined ? undefined : { doc });
  return { ...withLoosePlaces(module), draft, assembled: draft, editor, conflict: undefined };
}

/** Takes a served file's new content. A draft stays on show until the user chooses. */
export function withSource(module: OpenModule, source: Source): OpenModule {
  if (sameSource(module.source, source)) return module;
  const rewritten = { ...module, source, previous: module.source };
  if (module.draft === undefined) return withLoosePlaces(rewritten);
  return { ...rewritten, assembled: currentVersion(module), conflict: true };
}

/** Sets the parts of the screen and the pipeline that are named, and leaves the rest. */
export function amended(module: OpenModule, { passes = module.passes, ...screen }: Partial<Scene>): OpenModule {
  return { ...module, ...replanned(module, passes), screen: readScreen({ ...module.screen, ...screen }) };
}

/** Jumps to a scene's screen and pipeline. One that names no view, such as a dropped file, leaves the place alone. */
export function withScene(module: OpenModule, scene: Scene): OpenModule {
  if (scene.view === undefined) return amended(module, scene);
  const { screen, trail } = module;
  return amended({ ...module, screen: choicesOf(screen), trail: extended(trail, [screen]) }, scene);
}
