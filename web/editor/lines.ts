// Ties the editor's lines to instructions: the cursor to the selection, and underlines to problems.
import { type Diagnostic as Mark, setDiagnostics } from "@codemirror/lint";
import type { EditorView } from "@codemirror/view";
import { useEffect } from "preact/hooks";
import type { GlslError } from "../core/glsl/log.ts";
import type { RemoteModule } from "../core/remote-module.ts";
import { follow } from "../state/follow.ts";
import { useCurrentProblems } from "../state/problems.ts";
import { useAsync, useLoaded } from "../state/query.ts";
import { useStore, useWork } from "../state/store.ts";
import { instructionAtLine, lineOf } from "../state/text.ts";
import { moveCursor, rangeAt } from "./view.ts";

const mostMarks = 500;

/**
 * The module that knows which line is which instruction. Before the first change it is a copy: assembling gives named
 * ids new numbers, and a module that was only looked at must stay as it was.
 */
export function useTextModule(sourceText: string | undefined): RemoteModule | undefined {
  const { original, name } = useWork();
  const needsCopy = sourceText !== undefined && !original.glsl && original.source !== sourceText;
  const copy = useLoaded(needsCopy ? sourceText : undefined, name);
  return needsCopy ? copy.value : original;
}

const cursorLine = ({ state }: EditorView) => state.doc.lineAt(state.selection.main.head).number;

/** A line of GLSL that made no code may declare the name under the cursor. */
async function instructionAtCursor(module: RemoteModule, view: EditorView) {
  const { state } = view;
  const made = await instructionAtLine(module, cursorLine(view));
  const word = state.wordAt(state.selection.main.head);
  const name = word ? state.sliceDoc(word.from, word.to) : "";
  if (made !== undefined || !module.glsl || !/^[A-Za-z_]/.test(name)) return made;
  const id = await module.ask("idOf", name);
  return id === undefined ? undefined : module.ask("definition", id);
}

/** The cursor leads while the editor has the focus, and follows the selection when it does not. */
export function useSharedCursor(view: EditorView | undefined, module: RemoteModule | undefined, moves: number): void {
  const { work, selection, selectInstruction, draftFailure } = useStore();
  const { steps, shown } = useWork();
  useAsync(async () => {
    if (!view?.hasFocus) return;
    const line = cursorLine(view);
    const index = module && (await instructionAtCursor(module, view));
    if (index === undefined || !work.value || draftFailure.value || line !== cursorLine(view)) return;
    await selectInstruction(follow(work.value.steps, index, 0, work.value.shown), { replace: true });
  }, [moves, module]);

  const selected = selection.value;
  useAsync(async () => {
    if (!view || view.hasFocus || !selected) return;
    const line = module && (await lineOf(module, follow(steps, selected.instruction, shown, 0)));
    if (line !== undefined && !view.hasFocus) moveCursor(view, rangeAt(view, line).from);
  }, [view, module, selected]);
}

/** Underlines what the Problems view lists, so not what a pass has repaired. Gives the number left unmarked. */
export function useMarks(view: EditorView | undefined, module: RemoteModule | undefined): number {
  const { draftFailure, glsl } = useStore();
  const failure = draftFailure.value;
  const { steps, shown } = useWork();
  const found = useCurrentProblems();
  const problems = found?.filter(({ instruction }) => instruction !== undefined);
  const placed = useAsync(async () => {
    if (!module || !problems) return undefined;
    const lines = problems.slice(0, mostMarks).map(async ({ severity, message, instruction = 0 }) => ({
      severity,
      message,
      line: await lineOf(module, follow(steps, instruction, shown, 0)),
    }));
    return Promise.all(lines);
  }, [module, found]).value;

  useEffect(() => {
    if (!view || !(failure || placed)) return;
    const all = glsl.peek()?.errors ?? [];
    const marks: Mark[] = failure
      ? [failure as GlslError, ...all.slice(1)].map(({ line = 1, column, length, message }) => ({
          ...rangeAt(view, line, column, length),
          severity: "error",
          message,
        }))
      : (placed ?? []).flatMap(({ line, ...rest }) => (line === undefined ? [] : { ...rangeAt(view, line), ...rest }));
    view.dispatch(setDiagnostics(view.state, marks));
  }, [view, failure, placed]);

  return Math.max(0, (problems?.length ?? 0) - mostMarks);
}
