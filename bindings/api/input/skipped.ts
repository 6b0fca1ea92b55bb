// Says which lines of a pasted text were left out. What is kept has the line numbers that it had.
import type { SkippedText } from "../input.ts";
import { lineAt, quoted } from "./lines.ts";

/** A line with words in it. A fence with its language is not worth a mention. */
const worded = /^(?![> \t]*(?:```|~~~))(?=.*[\p{L}\p{N}]).*/gmu;

function startOfLine(text: string, line: number): number {
  let at = 0;
  for (let left = line - 1; left > 0; left--) {
    at = text.indexOf("\n", at) + 1;
    if (at === 0) return text.length;
  }
  return at;
}

function note(text: string, from: number, to: number, side: string): SkippedText[] {
  let first: RegExpExecArray | undefined;
  let last = 0;
  for (const row of text.slice(from, to).matchAll(worded)) {
    first ??= row;
    last = row.index;
  }
  if (!first) return [];
  const [line, lastLine] = [lineAt(text, from + first.index), lineAt(text, from + last)];
  const lines = line === lastLine ? `line ${line}` : `lines ${line} to ${lastLine}`;
  return [{ line, lastLine, message: `Skipped ${lines}, ${side} the module: ${quoted(first[0])}` }];
}

export function skippedAround(kept: string, text: string): SkippedText[] {
  if (kept.length === text.length) return [];
  const start = startOfLine(text, lineAt(kept, kept.search(/\S/)));
  const end = startOfLine(text, lineAt(kept, kept.trimEnd().length) + 1);
  return [...note(text, 0, start, "before"), ...note(text, end, text.length, "after")];
}
