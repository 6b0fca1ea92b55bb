// The ways into the workspace. Whatever goes wrong, the module that was on show stays on show.
import { signal } from "@preact/signals";
import type { Core } from "../core/core.ts";
import type { Source } from "../core/protocol.ts";
import { RemoteModule } from "../core/remote-module.ts";
import type { Appearance } from "./appearance.ts";
import { comparedWith } from "./comparing.ts";
import type { Desk } from "./desk.ts";
import type { Editing } from "./editing.ts";
import { messageOf, type Notices } from "./notices.ts";
import {
  currentVersion,
  lastShown,
  newModule,
  type OpenModule,
  sameSource,
  withScene,
  withText,
} from "./open-module.ts";
import { problemsOf, rulesSetting } from "./rules.ts";
import type { Scene } from "./scene.ts";
import { readSource } from "./sources.ts";
import type { Workspace } from "./workspace.ts";

export interface Parts {
  core: Core;
  desk: Desk;
  notices: Notices;
  appearance: Appearance;
  workspace: Workspace;
  editing: Editing;
}

/** Gives the scene that a lesson's file opens on, and nothing for any other file. Lessons are built on this layer. */
export type LessonReader = (name: string, source: Source) => Promise<Scene | undefined>;

export interface OpenOptions {
  /** Which open modules will do, in place of a new one. By default, those with the scene's name and source. */
  reuse?(module: OpenModule, scene: Scene): boolean;
  /** Gives a module that is reused the scene's text. The editor can undo that. */
  replaceText?: boolean;
  /** The name of a setting that a module which is reused keeps, whatever the scene's settings are. */
  keep?: string;
}

export const isOpenedFrom = (module: OpenModule, { name, source }: Scene) =>
  module.name === name && sameSource(module.source, source);

export function createOpening(
  { core, desk, notices, appearance, workspace, editing }: Parts,
  readLesson: LessonReader,
) {
  const { notice } = notices;
  const started = signal(false);

  /** Adds a scene's counterpart to the list, unless it is there already, and points the scene at it. */
  function withCounterpartOpen({ counterpart, ...scene }: Scene): Scene {
    if (!counterpart) return scene;
    const isIt = (module: OpenModule) =>
      module.name === counterpart.name && sameSource(currentVersion(module), counterpart.source);
    const module = workspace.modules.peek().find(isIt) ?? newModule(counterpart);
    workspace.put(module);
    return { ...scene, settings: comparedWith(module.id, scene.settings) };
  }

  function enter(given: Scene, { reuse = isOpenedFrom, replaceText, keep }: OpenOptions = {}, loaded?: RemoteModule) {
    const scene = withCounterpartOpen(given);
    const known = lastShown(workspace.modules.peek().filter((module) => reuse(module, scene)));
    if (known) {
      const change = (module: OpenModule) => {
        const kept = keep && module.screen.settings?.[keep];
        const shown = kept ? { ...scene, settings: { ...scene.settings, [keep]: kept } } : scene;
        return withScene(replaceText ? withText(module, scene.draft) : module, shown);
      };
      return workspace.enter(known, change, loaded);
    }
    // A new module is looked at in the way that the last one was.
    const { view, pane, listingMode, rule, outlineOpen, listingOpen } = desk.screen();
    const where = scene.view === undefined ? { view, pane } : {};
    const module = newModule({ ...where, listingMode, rule, outlineOpen, listingOpen, ...scene });
    return workspace.enter(
      replaceText ? withText({ ...module, draft: undefined }, scene.draft) : module,
      undefined,
      loaded,
    );
  }

  /** Resolves to whether it worked. The turn is taken at once, so that the last module asked for is the one shown. */
  async function attempt(name: string, change: () => Promise<unknown>) {
    try {
      await desk.inTurn(() => {
        notice.value = undefined;
        return change();
      });
    } catch (error) {
      notices.report(`Could not open ${name}`, error);
      return false;
    } finally {
      started.value = true;
    }
    await editing.assembleDraft();
    return true;
  }

  const open = (scene: Scene, options?: OpenOptions) => attempt(scene.name, () => enter(scene, options));

  /** Says so if the module is broken, unless the user has moved on or can see that already. */
  async function announceErrors(name: string, source: Source) {
    const module = desk.module.peek();
    if (module?.source !== source) return;
    const problems = await problemsOf(core, module, desk.shared.stateOf(rulesSetting));
    const errors = problems.filter(({ severity }) => severity === "error");
    const hasLapsed = () => desk.module.value !== module || appearance.view.value === "problems";
    if (errors.length === 0 || notice.peek() || hasLapsed()) return;
    notice.value = {
      kind: "error",
      title: `${name} has ${errors.length.toLocaleString("en")} error${errors.length > 1 ? "s" : ""}`,
      detail: errors[0]?.message,
      action: { label: "Show problems", run: () => open({ name, source, view: "problems" }) },
      hasLapsed,
    };
  }

  /** Opens what the user brought. Part of a file is opened only if they ask. */
  async function receive(name: string, source: Source) {
    const lesson = await readLesson(name, source);
    if (lesson) return enter(lesson);
    const module = await RemoteModule.load(core, source, name);
    if (module.truncated) {
      const cut = (await module.ask("diagnostics")).find(({ code }) => code === "truncated-instruction");
      module.release();
      const action = { label: "Open what is there", run: () => open({ name, source, view: "problems" }) };
      notice.value = { kind: "error", title: `${name} is truncated`, detail: cut?.message, action };
      return;
    }
    await enter({ name, source, ...(module.glsl && { editing: true, listingOpen: true }) }, {}, module);
    // If validation fails, the Problems view says so.
    announceErrors(name, source).catch(() => {});
  }

  /** A file that cannot be read does not hold up the others. */
  async function receiveAll(files: File[]) {
    const failures: string[] = [];
    for (const file of files) {
      try {
        await receive(file.name, await readSource(file));
      } catch (error) {
        if (files.length === 1) throw error;
        failures.push(`${file.name}: ${messageOf(error)}`);
      }
    }
    const title = `Could not open ${failures.length} of the ${files.length} files`;
    if (failures.length > 0) notice.value = { kind: "error", title, detail: failures.join("\n") };
  }

  return {
    /** Whether a first module has been opened, or has failed to. */
    started,
    attempt,
    open,
    openLater: (name: string, find: () => Promise<Scene>, options?: OpenOptions) =>
      attempt(name, async () => enter(await find(), options)),
    openFiles: (files: File[]) => attempt(files[0]?.name ?? "the files", () => receiveAll(files)),
    openText: (text: string) => attempt("the pasted text", () => receive("Pasted text", text)),
  };
}

export type Opening = ReturnType<typeof createOpening>;
