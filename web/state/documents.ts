import type { Core } from "../core/core.ts";
import type { Source } from "../core/protocol.ts";
import { RemoteModule } from "../core/remote-module.ts";
import { counted } from "../ui/format.ts";
import type { Appearance } from "./appearance.ts";
import type { Editing } from "./editing.ts";
import type { Notices } from "./notices.ts";
import type { Pipeline } from "./pipeline.ts";
import type { Scene } from "./scene.ts";
import { readSource } from "./sources.ts";
import { type Desk, passesOf } from "./work.ts";

interface Parts {
  core: Core;
  desk: Desk;
  notices: Notices;
  appearance: Appearance;
  editing: Editing;
  pipeline: Pipeline;
}

/** Opens modules. Whatever goes wrong, the one that was open stays open. */
export function createDocuments({ core, desk, notices, appearance, editing, pipeline }: Parts) {
  function scene(): Scene | undefined {
    const work = desk.work.value;
    if (!work) return undefined;
    return {
      ...desk.navigation.bookmark(),
      name: work.name,
      source: work.original.source,
      draft: editing.draft.value,
      editing: editing.editing.value,
      passes: passesOf(work),
      step: work.shown,
      view: appearance.currentTab.value,
      rule: appearance.rule.value,
      lesson: appearance.lesson.value,
    };
  }

  /** Replaces the editor's text. Edits that this would lose are one click away. */
  function replaceText(draft?: string) {
    const old = scene();
    return () => {
      const restore = old?.draft === undefined ? undefined : { label: "Restore my edits", run: () => void open(old) };
      if (restore) notices.notice.value = { kind: "info", title: `You had edited ${old?.name}`, action: restore };
      editing.draft.value = draft;
      editing.draftFailure.value = undefined;
      editing.textVersion.value++;
    };
  }

  async function enter(next: Scene, loaded?: RemoteModule) {
    const original = loaded ?? (await RemoteModule.load(core, next.source));
    notices.notice.value = undefined;
    const steps = await desk.runPasses(original, next.passes ?? []);
    const work = { name: next.name, original, steps, shown: next.step ?? steps.length };
    const setText = replaceText(next.draft);
    const set = () => {
      setText();
      editing.editing.value = next.editing ?? false;
      pipeline.resetUndo(passesOf(work));
      if (next.view) appearance.showView(next.view);
      if (next.rule) appearance.rule.value = next.rule;
      if (next.lesson === undefined) return;
      appearance.lesson.value = next.lesson;
      appearance.pane.value = "side";
    };
    await desk.show(work, next, { set });
    void editing.assembleDraft();
  }

  /** Opens what the user brought, and says so if it is broken. Part of a file replaces nothing unless they ask. */
  async function receive(name: string, source: Source) {
    const module = await RemoteModule.load(core, source);
    const errors = (await module.ask("diagnostics")).filter(({ severity }) => severity === "error");
    const cut = errors.find(({ code }) => code.includes("truncated"));
    const showProblems = () => {
      notices.notice.value = undefined;
      appearance.showView("problems");
    };
    if (cut) {
      module.release();
      const run = async () => (await open({ name, source })) && appearance.showView("problems");
      const action = { label: "Open what is there", run };
      notices.notice.value = { kind: "error", title: `${name} is truncated`, detail: cut.message, action };
      return;
    }
    await enter({ name, source }, module);
    if (errors.length === 0 || notices.notice.peek() || appearance.view.peek() === "problems") return;
    notices.notice.value = {
      kind: "error",
      title: `${name} has ${counted(errors.length, "error")}`,
      detail: errors[0]?.message,
      action: { label: "Show problems", run: showProblems },
    };
  }

  /** Resolves to whether it worked. The turn is taken at once, so that the last module asked for is the one shown. */
  async function attempt(name: string, change: () => Promise<void>) {
    try {
      await desk.inTurn(change);
      return true;
    } catch (error) {
      notices.report(`Could not open ${name}`, error);
      return false;
    }
  }

  const open = (next: Scene) => attempt(next.name, () => enter(next));
  const openLater = (name: string, find: () => Promise<Scene>) => attempt(name, async () => enter(await find()));

  return {
    scene,
    open,
    openLater,
    openFile: (file: File) => attempt(file.name, async () => receive(file.name, await readSource(file))),
    openText: (text: string) => attempt("the pasted text", () => receive("Pasted text", text)),
    /** Takes a new version of the open file, keeping the view, the pipeline and the selection. */
    reload: (name: string, read: () => Promise<Source>) =>
      attempt(`the new ${name}`, async () => {
        const source = await read();
        const setText = replaceText();
        await editing.revise(source, () => {
          notices.notice.value = undefined;
          setText();
        });
      }),
  };
}
