import { signal } from "@preact/signals";
import { Cancelled, type Core, CoreError } from "../core/core.ts";
import type { Failure, Source } from "../core/protocol.ts";
import { RemoteModule } from "../core/remote-module.ts";
import { messageOf } from "./notices.ts";
import { type Desk, passesOf } from "./work.ts";

/** The text in the editor, and the module that follows it. */
export function createEditing(core: Core, desk: Desk) {
  const draft = signal<string>();
  const draftFailure = signal<Failure>();

  /** Swaps in a new version of the open module, keeping the pipeline and the user's place. */
  async function revise(source: Source, set?: () => void) {
    const work = desk.work.peek();
    if (!work) return;
    const original = await RemoteModule.load(core, source);
    const steps = await desk.runPasses(original, passesOf(work));
    await desk.show({ ...work, original, steps }, desk.navigation.bookmark(), { set });
  }

  return {
    /** Whether the editor takes the listing's place. */
    editing: signal(false),
    /** What the user has typed; absent until they change something. */
    draft,
    /** Why the draft does not assemble. The panes keep the last module that did. */
    draftFailure,
    /** Counts the times that the text was replaced from outside the editor. */
    textVersion: signal(0),
    revise,

    /** Assembles the draft. Calls that pile up behind a slow one all see the newest text, and do the work once. */
    assembleDraft: () =>
      desk.inTurn(async () => {
        const text = draft.peek();
        if (text === undefined) return;
        try {
          if (text !== desk.work.peek()?.original.source) await revise(text);
          draftFailure.value = undefined;
        } catch (error) {
          if (error instanceof Cancelled) return;
          draftFailure.value = error instanceof CoreError ? error.failure : { message: messageOf(error) };
        }
      }),
  };
}

export type Editing = ReturnType<typeof createEditing>;
