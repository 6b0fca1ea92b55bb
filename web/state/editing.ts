import { computed, signal } from "@preact/signals";
import { Cancelled, type Core, CoreError } from "../core/core.ts";
import type { Glsl } from "../core/glsl/opening.ts";
import type { Failure } from "../core/protocol.ts";
import { RemoteModule } from "../core/remote-module.ts";
import type { Desk } from "./desk.ts";
import { messageOf } from "./notices.ts";
import { type EditorMemory, withLoosePlaces } from "./open-module.ts";
import type { Workspace } from "./workspace.ts";

/** The text in the editor, and the module that follows it. */
export function createEditing(core: Core, desk: Desk, workspace: Workspace) {
  const { active } = workspace;
  const draft = computed(() => active.value?.draft);
  const failed = signal<{ id: string; failure?: Failure; glsl?: Glsl }>();
  const failedDraft = computed(() =>
    failed.value?.id === active.value?.id && draft.value !== active.value?.assembled ? failed.value : undefined,
  );
  const glsl = computed(() => failedDraft.value?.glsl ?? desk.work.value?.original.glsl);

  return {
    /** What the user has typed; absent until they change something. */
    draft,
    /** Set while the text is GLSL, with the errors that it has now. */
    glsl,
    /** Why the text does not assemble or compile. The panes keep the last module that did. */
    draftFailure: computed((): Failure | undefined => failedDraft.value?.failure ?? glsl.value?.errors[0]),
    /** Whether there is no such module, since the GLSL has had errors from the start. */
    isBlank: computed(() => Boolean(desk.work.value?.original.glsl?.errors.length)),
    /** Set while an editor is on show. */
    editorCommands: signal<Record<"undo" | "redo", () => void>>(),

    /** Records a change in the editor. `isSource` says that it has led back to the text that was opened. */
    noteTyping(id: string, editor: EditorMemory, isSource: boolean) {
      const module = workspace.find(id);
      if (!module) return;
      const isEdited = module.conflict || (!isSource && editor.doc !== module.source);
      workspace.put({ ...module, editor, draft: isEdited ? editor.doc : undefined });
    },

    /** Assembles or compiles the draft. Calls that pile up behind a slow one all see the newest text, and do the work once. */
    assembleDraft: () =>
      desk.inTurn(async () => {
        const module = active.peek();
        if (!module || module.draft === module.assembled) return;
        const { id, name, draft: text } = module;
        try {
          const loaded = text === undefined ? undefined : await RemoteModule.load(core, text, name);
          if (loaded?.glsl?.errors.length) {
            loaded.release();
            failed.value = { id, glsl: loaded.glsl };
            return;
          }
          await workspace.enter(module, (latest) => ({ ...withLoosePlaces(latest), assembled: text }), loaded);
          failed.value = undefined;
        } catch (error) {
          if (error instanceof Cancelled) return;
          const failure = error instanceof CoreError ? error.failure : { message: messageOf(error) };
          failed.value = { id, failure };
        }
      }),
  };
}

export type Editing = ReturnType<typeof createEditing>;
