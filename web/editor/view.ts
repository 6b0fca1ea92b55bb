import { acceptCompletion, autocompletion, moveCompletionSelection } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { lintGutter, lintKeymap } from "@codemirror/lint";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { Compartment, type Extension, type Text } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers, tooltips, type ViewUpdate } from "@codemirror/view";
import type { EditorMemory } from "../state/open-module.ts";
import { recall } from "./memory.ts";

// CodeMirror's own styles are outranked only by a theme, so these cannot be in a .css file.
const theme = EditorView.theme({
  "&": { flex: "1", minHeight: "0", fontSize: "var(--text-code)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "calc(20px * var(--scale))" },
  ".cm-content": { caretColor: "var(--text) !important", outline: "none" },
  ".cm-line": { paddingLeft: "calc(6px + 4ch)", textIndent: "-4ch" },
  ".cm-gutters": { border: "none", background: "var(--surface)", color: "var(--text-muted)" },
  ".cm-activeLine": { background: "color-mix(in srgb, var(--accent) 9%, transparent)" },
  ".cm-selectionMatch, .cm-searchMatch": { background: "var(--amber-soft)", outline: "1px solid var(--amber)" },
  ".cm-lintRange": { backgroundImage: "none !important", textUnderlineOffset: "3px" },
  ".cm-lintRange-error": { textDecoration: "underline wavy var(--red)" },
  ".cm-lintRange-warning": { textDecoration: "underline dotted var(--amber) 2px" },
  ".cm-lint-marker": { width: "0.8em", height: "0.8em" },
  ".cm-tooltip": {
    maxWidth: "50em",
    border: "1px solid var(--border)",
    borderRadius: "var(--radius)",
    background: "var(--surface-raised)",
    boxShadow: "var(--shadow)",
    overflow: "hidden",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { fontFamily: "var(--mono)", maxHeight: "16em", maxWidth: "none" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "0.3em 0.8em" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--selection)", color: "var(--text)" },
  ".cm-completionMatchedText": { color: "var(--accent)", fontWeight: "700", textDecoration: "none" },
  ".cm-completionDetail": { marginLeft: "1em", color: "var(--text-muted)", fontStyle: "normal" },
  ".cm-panels": { borderColor: "var(--border)", background: "var(--surface-sunken)", color: "var(--text)" },
  ".cm-textfield, .cm-button": {
    border: "1px solid var(--border-strong)",
    borderRadius: "4px",
    background: "var(--surface)",
    fontSize: "inherit",
  },
});

interface Options {
  parent: HTMLElement;
  doc: Text;
  memory: EditorMemory | undefined;
  language: Extension;
  onUpdate(update: ViewUpdate): void;
}

const languageSlot = new Compartment();

export const setLanguage = (view: EditorView, language: Extension) =>
  view.dispatch({ effects: languageSlot.reconfigure(language) });

const acceptFirstCompletion = (view: EditorView) => moveCompletionSelection(true)(view) && acceptCompletion(view);

export function createEditorView({ parent, doc, memory, language, onUpdate }: Options): EditorView {
  return new EditorView({
    parent,
    state: recall(doc, memory, [
      lineNumbers(),
      lintGutter(),
      highlightActiveLine(),
      highlightSelectionMatches(),
      history(),
      EditorView.lineWrapping,
      // The line being typed must stay clear of the error message that may come up below it.
      EditorView.scrollMargins.of(() => ({ bottom: 80 })),
      search({ top: true }),
      // With nothing chosen from the list, Enter makes a new line.
      autocompletion({ icons: false, selectOnOpen: false, interactionDelay: 0 }),
      tooltips({ tooltipSpace: () => parent.getBoundingClientRect() }),
      keymap.of([
        { key: "Tab", run: (view) => acceptCompletion(view) || acceptFirstCompletion(view) },
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
        ...lintKeymap,
      ]),
      languageSlot.of(language),
      theme,
      EditorView.contentAttributes.of({ tabindex: "0" }),
      EditorView.updateListener.of(onUpdate),
    ]),
  });
}

/** The word at a line and column, which count from 1; or, with no column, the line without its indent. */
export function rangeAt({ state: { doc } }: EditorView, lineNumber: number, column?: number, wordLength?: number) {
  const line = doc.line(Math.max(1, Math.min(lineNumber, doc.lines)));
  const start = column === undefined ? Math.max(0, line.text.search(/\S/)) : Math.min(column - 1, line.length);
  const length = column === undefined ? line.length - start : (wordLength ?? line.text.slice(start).search(/\s|$/));
  return { from: line.from + start, to: Math.min(line.from + start + length, line.to) };
}

export function moveCursor(view: EditorView, anchor: number): void {
  view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { yMargin: 40 }) });
}
