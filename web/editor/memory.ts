// The editor's text, cursor and undo history as plain data, which the workspace keeps for each module.
import { historyField, isolateHistory } from "@codemirror/commands";
import { EditorState, type Extension, type Text, type TransactionSpec } from "@codemirror/state";
import type { EditorMemory } from "../state/open-module.ts";

const fields = { history: historyField };

export const remember = (state: EditorState): EditorMemory => state.toJSON(fields);

/** One step of the undo history that turns the text into another, and touches only the lines that differ. */
export function replacement(from: string, to: string): TransactionSpec {
  const shorter = Math.min(from.length, to.length);
  let start = 0;
  while (start < shorter && from[start] === to[start]) start++;
  let kept = 0;
  while (start + kept < shorter && from[from.length - 1 - kept] === to[to.length - 1 - kept]) kept++;
  return {
    changes: { from: start, to: from.length - kept, insert: to.slice(start, to.length - kept) },
    selection: { anchor: start },
    annotations: isolateHistory.of("full"),
  };
}

/** A text that has been replaced since the memory was made can be brought back with Undo. */
export function recall(doc: Text, memory: EditorMemory | undefined, extensions: Extension): EditorState {
  if (!memory) return EditorState.create({ doc, extensions });
  const state = EditorState.fromJSON(
    { selection: { ranges: [{ anchor: 0, head: 0 }], main: 0 }, ...memory },
    { extensions },
    fields,
  );
  return state.doc.eq(doc) ? state : state.update(replacement(state.doc.toString(), doc.toString())).state;
}
