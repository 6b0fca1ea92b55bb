// What can be done with a module that is open already.
import { type Stage, withStage } from "../../bindings/shader-stage.ts";
import type { Source } from "../core/protocol.ts";
import { chosenCounterpart, keepingStage } from "./comparing.ts";
import {
  currentVersion,
  lastShown,
  newId,
  newModule,
  type OpenModule,
  previousVersion,
  withLoosePlaces,
  withSource,
  withText,
} from "./open-module.ts";
import type { Opening, Parts } from "./opening.ts";
import type { Scene } from "./scene.ts";
import type { Change } from "./workspace.ts";

/** `blur.spv` gives `blur (note).spv`. */
const noted = (name: string, note: string) => name.replace(/(\.\w+)?$/, ` (${note})$1`);

export function createManaging({ desk, notices, workspace, editing }: Parts, { attempt }: Opening) {
  const { active, modules, find, put, enter } = workspace;

  const showModule = (id: string, change?: Change) =>
    attempt(find(id)?.name ?? "the module", async () => {
      const module = find(id);
      if (module) await enter(module, change);
    });

  const withActive = (act: (module: OpenModule) => unknown) => () => {
    const module = active.peek();
    if (module) act(module);
  };

  /** Keeps a module's edits, which are about to be replaced, as a module of their own. */
  function setEditsAside(edited: OpenModule) {
    const name = noted(edited.name, "my edits");
    const isKept = modules.peek().some((other) => other.name === name && other.draft === edited.draft);
    const source = (edited.conflict && edited.previous) || edited.source;
    const copy = { ...edited, id: newId(), name, source, served: undefined, previous: undefined, conflict: undefined };
    if (!isKept) put(copy);
    notices.notice.value = {
      kind: "info",
      title: `Your edits are kept as ${name}`,
      detail: "It is in the list of open modules.",
    };
  }

  async function closeModules(ids: string[]) {
    const closed = await desk.inTurn(async () => {
      const going = modules.peek().filter(({ id }) => ids.includes(id));
      const next = lastShown(modules.peek().filter(({ id }) => !ids.includes(id)));
      if (next && ids.includes(active.peek()?.id ?? "")) await enter(next).catch(() => {});
      for (const { id } of going) workspace.remove(id);
      return going;
    });
    const last = lastShown(closed);
    if (!last) return;
    function reopen() {
      closed.forEach(put);
      if (last) void showModule(last.id);
    }
    const title = `Closed ${closed.length > 1 ? `${closed.length} modules` : last.name}`;
    notices.notice.value = { kind: "info", title, action: { label: "Reopen", run: reopen } };
    await editing.assembleDraft();
  }

  return {
    /** Every open module, in the order of opening. */
    modules,
    /** The open module that is on show. */
    active,
    /** Adds a module to the list, or replaces one that is not on show. */
    putModule: put,
    /** Takes a module off the list without a word. */
    removeModule: workspace.remove,
    showModule,
    closeModules,
    setEditsAside,

    /** The module on show and its screen, for a link. */
    scene(): Scene | undefined {
      const module = active.value;
      if (!module) return undefined;
      const { name, draft, passes, screen } = module;
      const chosen = chosenCounterpart(module, modules.value);
      const counterpart = chosen && { ...chosen, name: keepingStage(chosen) };
      return { ...screen, name, source: currentVersion(module), draft, passes, counterpart };
    },

    /** The stage is the ending of the name, so it goes wherever the module does. */
    setStage: (stage: Stage) =>
      withActive(({ id }) =>
        showModule(id, (module) => ({ ...withLoosePlaces(module), name: withStage(module.name, stage) })),
      )(),

    revertEdits: withActive(({ id }) => showModule(id, (module) => withText(module))),

    openPreviousVersion: withActive((module) => {
      const source = previousVersion(module);
      const name = noted(module.name, "previous");
      if (source) void attempt(name, () => enter(newModule({ ...module.screen, problem: undefined, name, source })));
    }),

    /** Takes a new version of a served file, keeping the view, the pipeline and the selection. */
    rewriteModule: (id: string, read: () => Promise<Source>) =>
      desk
        .inTurn(async () => {
          const source = await read();
          const module = find(id);
          if (!module) return;
          if (module !== active.peek()) return put(withSource(module, source));
          await enter(module, (latest) => withSource(latest, source));
          if (notices.notice.peek()?.kind === "error") notices.notice.value = undefined;
        })
        .catch((error) => notices.report(`Could not open the new ${find(id)?.name}`, error)),

    keepEdits: withActive((module) => put({ ...module, conflict: undefined })),

    /** Shows a rewritten file. The edits that were over it become a module of their own. */
    takeRewrittenFile: withActive(async (edited) => {
      if (await showModule(edited.id, (module) => withText(module))) setEditsAside(edited);
    }),
  };
}
