import { type Diagnostic as Mark, setDiagnostics } from "@codemirror/lint";
import { Text } from "@codemirror/state";
import type { EditorView, ViewUpdate } from "@codemirror/view";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Vocabulary } from "spirv-inspector";
import { RemoteModule } from "../core/remote-module.ts";
import { follow } from "../state/follow.ts";
import { useAsync } from "../state/query.ts";
import { type Store, useStore, useWork } from "../state/store.ts";
import { Link } from "../ui/links.tsx";
import { SeverityIcon } from "../ui/severity.tsx";
import { Await } from "../ui/states.tsx";
import { completions } from "./language.ts";
import { createEditorView, moveCursor, rangeAt } from "./view.ts";

const pauseMilliseconds = 150;
const mostMarks = 100;

/** The text that the module was written as, comments and all, or else its disassembly. */
async function textOf(module: RemoteModule): Promise<string> {
  const isAssembly = module.instructionCount > 0 && (await module.ask("textLine", 0)) !== undefined;
  const { source } = module;
  const text = isAssembly && (typeof source === "string" ? source : new TextDecoder().decode(source));
  if (text && !text.includes("\0")) return text;
  const named = await module.ask("disassemble");
  // A raw word may be an id, which would be left behind when assembling gives the named ones new numbers.
  return /\s!\d/.test(named) ? module.ask("disassemble", { rawIds: true }) : named;
}

/**
 * The module that knows which line is which instruction. Before the first change it is a copy: assembling gives named
 * ids new numbers, and a module that was only looked at must stay as it was.
 */
function useTextModule(text: string): RemoteModule | undefined {
  const { core, draft } = useStore();
  const { original } = useWork();
  const needsCopy = draft.value === undefined && original.source !== text;
  const copy = useAsync(async () => (needsCopy ? RemoteModule.load(core, text) : undefined), [needsCopy]).value;
  useEffect(() => () => copy?.release(), [copy]);
  return needsCopy ? copy : original;
}

async function problemLines(module: RemoteModule) {
  const problems = (await module.ask("diagnostics")).slice(0, mostMarks);
  return Promise.all(
    problems.map(async ({ severity, message, instruction }) => ({
      severity,
      message,
      line: instruction === undefined ? undefined : await module.ask("textLine", instruction),
    })),
  );
}

const cursorLine = ({ state }: EditorView) => state.doc.lineAt(state.selection.main.head).number;

async function selectCursorLine(
  { work, selectInstruction, draftFailure }: Store,
  view: EditorView,
  module?: RemoteModule,
) {
  const line = cursorLine(view);
  const index = await module?.ask("instructionAtLine", line);
  if (index === undefined || !work.value || draftFailure.value || line !== cursorLine(view)) return;
  await selectInstruction(follow(work.value.steps, index, 0, work.value.shown), { replace: true });
}

function TextEditor({ text, lines, vocabulary }: { text: string; lines: Text; vocabulary: Vocabulary }) {
  const store = useStore();
  const { steps, shown } = useWork();
  const parent = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<EditorView>();
  const [moves, setMoves] = useState(0);
  const module = useTextModule(text);
  const failure = store.draftFailure.value;

  useLayoutEffect(() => {
    if (!parent.current) return;
    let timer: ReturnType<typeof setTimeout> | undefined;
    function onUpdate(update: ViewUpdate) {
      if (update.transactions.some((change) => change.isUserEvent("select"))) setMoves((count) => count + 1);
      if (!update.docChanged) return;
      store.draft.value = update.state.doc.toString();
      clearTimeout(timer);
      timer = setTimeout(store.assembleDraft, pauseMilliseconds);
    }
    const created = createEditorView({
      parent: parent.current,
      doc: lines,
      complete: completions(vocabulary),
      onUpdate,
    });
    setView(created);
    return () => created.destroy();
  }, []);

  // The cursor leads while the editor has the focus, and follows the selection when it does not.
  useAsync(async () => view?.hasFocus && selectCursorLine(store, view, module), [moves, module]);
  const selected = store.selection.value;
  useAsync(async () => {
    if (!view || view.hasFocus || !selected) return;
    const line = await module?.ask("textLine", follow(steps, selected.instruction, shown, 0));
    if (line !== undefined && !view.hasFocus) moveCursor(view, rangeAt(view, line).from);
  }, [view, module, selected]);

  const problems = useAsync(async () => (module ? problemLines(module) : []), [module]).value;
  useEffect(() => {
    if (!view) return;
    const marks: Mark[] = failure
      ? [{ ...rangeAt(view, failure.line ?? 1, failure.column), severity: "error", message: failure.message }]
      : (problems ?? []).flatMap(({ line, ...rest }) =>
          line === undefined ? [] : [{ ...rangeAt(view, line), ...rest }],
        );
    view.dispatch(setDiagnostics(view.state, marks));
  }, [view, failure, problems]);

  function goToFailure() {
    if (!view || !failure) return;
    view.focus();
    moveCursor(view, rangeAt(view, failure.line ?? 1, failure.column).from);
  }

  return (
    <>
      <div ref={parent} class="fill" />
      <div role="status">
        {failure && (
          <p class="callout tone-red editor-failure">
            <SeverityIcon severity="error" />
            <span>
              {failure.message} <span class="muted">The views show the last text that assembled.</span>{" "}
              {failure.line !== undefined && <Link onFollow={goToFailure}>Go to line {failure.line}</Link>}
            </span>
          </p>
        )}
      </div>
    </>
  );
}

export default function Editor() {
  const { core, draft, textVersion } = useStore();
  const { original } = useWork();
  const version = textVersion.value;
  const start = useAsync(async () => {
    const text = draft.peek() ?? (await textOf(original));
    // For megabytes of text, receiving, splitting and showing it are each enough for one task.
    const vocabulary = await core.vocabulary();
    const lines = Text.of(text.split(/\r\n?|\n/));
    await new Promise((resolve) => setTimeout(resolve));
    return { version, vocabulary, text, lines };
  }, [version]);
  return <Await query={start}>{({ version, ...rest }) => <TextEditor key={version} {...rest} />}</Await>;
}
