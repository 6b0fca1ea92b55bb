import { redo, undo } from "@codemirror/commands";
import { Text, Transaction } from "@codemirror/state";
import type { EditorView, ViewUpdate } from "@codemirror/view";
import { useComputed } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Vocabulary } from "spirv-inspector";
import { RemoteModule } from "../core/remote-module.ts";
import { useAsync } from "../state/query.ts";
import { useStore, useWork } from "../state/store.ts";
import { writtenText } from "../state/text.ts";
import { counted } from "../ui/format.ts";
import { Link } from "../ui/links.tsx";
import { SeverityIcon } from "../ui/severity.tsx";
import { Await } from "../ui/states.tsx";
import { languageFor } from "./language.ts";
import { useMarks, useSharedCursor, useTextModule } from "./lines.ts";
import { remember, replacement } from "./memory.ts";
import { createEditorView, moveCursor, rangeAt, setLanguage } from "./view.ts";

const pauseMilliseconds = 150;

/** The text that the module was written as, comments and all, or else its disassembly. */
async function textOf(module: RemoteModule): Promise<string> {
  if (module.glsl) return module.glsl.text;
  const written = await writtenText(module);
  // The editor has one kind of line break.
  if (written) return written.replace(/\r\n?/g, "\n");
  const named = await module.ask("disassemble");
  // A raw word may be an id, which would be left behind when assembling gives the named ones new numbers.
  return /\s!\d/.test(named) ? module.ask("disassemble", { rawIds: true }) : named;
}

interface Props {
  vocabulary: Vocabulary;
  /** The text to start with. */
  lines: Text;
  /** The text of the module as it was opened, once it is known. */
  sourceText: string | undefined;
}

function TextEditor({ vocabulary, lines, sourceText }: Props) {
  const store = useStore();
  const { id } = useWork();
  const parent = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<EditorView>();
  const [moves, setMoves] = useState(0);
  const draft = store.draft.value;
  const failure = store.draftFailure.value;
  const glsl = store.glsl.value;
  const unedited = useRef(sourceText);
  unedited.current = sourceText;
  const memory = () => store.active.peek()?.editor;

  useLayoutEffect(() => {
    if (!parent.current) return;
    let timer: ReturnType<typeof setTimeout> | undefined;
    function onUpdate({ transactions, docChanged, state }: ViewUpdate) {
      if (transactions.some((change) => change.isUserEvent("select"))) setMoves((count) => count + 1);
      if (!docChanged || transactions.some((change) => change.annotation(Transaction.addToHistory) === false)) return;
      const remembered = remember(state);
      store.noteTyping(id, remembered, remembered.doc === unedited.current);
      clearTimeout(timer);
      timer = setTimeout(store.assembleDraft, pauseMilliseconds);
    }
    const language = languageFor(store.glsl.peek() !== undefined, vocabulary);
    const created = createEditorView({ parent: parent.current, doc: lines, memory: memory(), language, onUpdate });
    const commands = { undo: () => undo(created), redo: () => redo(created) };
    store.editorCommands.value = commands;
    setView(created);
    return () => {
      if (store.editorCommands.peek() === commands) store.editorCommands.value = undefined;
      created.destroy();
    };
  }, []);

  // Pasting over the whole text may change its language.
  useLayoutEffect(() => view && setLanguage(view, languageFor(glsl !== undefined, vocabulary)), [glsl !== undefined]);

  // A lesson, or a rewritten file, replaces the text from outside. Where anything was typed, Undo takes that back.
  useLayoutEffect(() => {
    const wanted = store.draft.peek() ?? sourceText;
    if (!view || wanted === undefined || store.work.peek()?.id !== id) return;
    const shown = view.state.doc.toString();
    if (shown === wanted) return;
    view.dispatch(replacement(shown, wanted), { annotations: Transaction.addToHistory.of(memory() !== undefined) });
  }, [view, draft, sourceText]);

  // Undo may have led back to the source before its text was known. Format 1 saved edits as source and draft alike,
  // with no undo history, and those stay marked as edits.
  useLayoutEffect(() => {
    if (!view || !memory() || sourceText === undefined || store.draft.peek() !== sourceText) return;
    store.noteTyping(id, remember(view.state), true);
    void store.assembleDraft();
  }, [view, sourceText]);

  const module = useTextModule(draft === undefined ? sourceText : undefined);
  useSharedCursor(view, module, moves);
  const unmarked = useMarks(view, module);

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
              {failure.message}{" "}
              <span class="muted">
                {glsl && glsl.errors.length > 1 && `${counted(glsl.errors.length - 1, "more error")} underlined. `}
                {!store.isBlank.value && `The views show the last text that ${glsl ? "compiled" : "assembled"}.`}
              </span>{" "}
              {failure.line !== undefined && <Link onFollow={goToFailure}>Go to line {failure.line}</Link>}
            </span>
          </p>
        )}
        {!failure && unmarked > 0 && (
          <p class="callout tone-amber editor-failure">
            <span>
              Not underlined: {counted(unmarked, "more problem")}.{" "}
              <Link onFollow={() => store.showView("problems")}>See them all</Link>
            </span>
          </p>
        )}
      </div>
    </>
  );
}

/** The text of the module as it was opened, which edits may have replaced in the worker. */
function useSourceText() {
  const { active, core } = useStore();
  const { original, name } = useWork();
  const source = useComputed(() => active.value?.source).value;
  const query = useAsync(async () => {
    if (source === undefined || original.source === source) return textOf(original);
    const copy = await RemoteModule.load(core, source, name);
    return textOf(copy).finally(() => copy.release());
  }, [source]);
  return query.pending ? { ...query, value: undefined } : query;
}

export default function Editor() {
  const { core, draft } = useStore();
  const sourceText = useSourceText();
  const first = useRef<string>(undefined);
  first.current ??= draft.value ?? sourceText.value;
  const start = useAsync(async () => {
    if (first.current === undefined) return undefined;
    // For megabytes of text, receiving, splitting and showing it are each enough for one task.
    const vocabulary = await core.vocabulary();
    const lines = Text.of(first.current.split(/\r\n?|\n/));
    await new Promise((resolve) => setTimeout(resolve));
    return { vocabulary, lines };
  }, [first.current]);
  return (
    <Await query={first.current === undefined ? { ...sourceText, value: undefined } : start}>
      {(props) => props && <TextEditor {...props} sourceText={sourceText.value} />}
    </Await>
  );
}
