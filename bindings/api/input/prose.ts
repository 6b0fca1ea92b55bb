// Tells the sentences that people write around a listing from its instructions, mistyped ones included.
import { SpirvError } from "../error.ts";
import { excerpt, lineAt, quoted } from "./lines.ts";

const instructionStart = /^[ \t\u00a0]*(?:%\w+[ \t\u00a0]*=|Op[A-Z]|!\d)/m;
/** Its group is empty if the string is never closed. */
const stringLiteral = /"[^"\\]*(?:\\[\s\S][^"\\]*)*("?)/g;
const commentOrString = new RegExp(`;.*|${stringLiteral.source}`, "g");

/** The start of a line decides what it is. */
const longestLine = 1000;

/** No instruction has several words in lower case, so a line that resembles one needs those to count as prose. */
function isSentence(line: string): boolean {
  const text = line.slice(0, longestLine).replace(stringLiteral, "").replace(/;.*/, "").trim();
  if (/^%\w+\s*=/.test(text) || !/\p{L}/u.test(text)) return false;
  const plainWords = text.match(/(?<=\s)\p{Ll}[\p{Ll}'’]*(?=[\s.,?!:]|$)/gu)?.length ?? 0;
  const isPunctuated = /[.?!:,…。？！]$/.test(text);
  if (/^[o0]p|%/i.test(text)) return plainWords >= (isPunctuated ? 2 : 3);
  return isPunctuated || plainWords > 0;
}

export const isInstruction = (line: string) => instructionStart.test(line) && !isSentence(line);

/** Where the first instruction's line starts. */
function firstInstruction(text: string): number | undefined {
  for (const { 0: line, index } of text.matchAll(new RegExp(`${instructionStart.source}.*`, "gm"))) {
    if (!isSentence(line)) return index;
  }
  return undefined;
}

export const hasInstruction = (text: string) => firstInstruction(text) !== undefined;

const endsInString = (text: string) => Array.from(text.matchAll(commentOrString)).at(-1)?.[1] === "";

/** Where the first sentence after the last instruction starts. A line between the two is left to the assembler. */
function closingProse(text: string): number | undefined {
  let start: number | undefined;
  for (let end = text.length; end > 0; ) {
    const lineStart = text.lastIndexOf("\n", end - 1) + 1;
    const line = text.slice(lineStart, end);
    if (isInstruction(line)) {
      // The last instruction may have a string of several lines.
      return start === undefined || endsInString(text.slice(lineStart, start)) ? undefined : start;
    }
    if (isSentence(line)) start = lineStart;
    end = lineStart - 1;
  }
  return undefined;
}

export const endsWithProse = (text: string) => closingProse(text) !== undefined;

/** Where the last sentence before the first instruction ends. Comments after it may state the version. */
function openingProse(text: string): number {
  const lines = Array.from(text.slice(0, firstInstruction(text) ?? 0).matchAll(/.+/g));
  const last = lines.reverse().find(([line]) => isSentence(line));
  return last ? last.index + last[0].length : 0;
}

export const withoutProse = (text: string) => excerpt(text, openingProse(text), closingProse(text));

/** Assembly needs its newlines only to end comments. Without them, the first comment swallows all that follows. */
export function hasLostNewlines(listing: string): boolean {
  const text = listing.trim();
  const comment = /[\n\r]/.test(text)
    ? /^; SPIR-V ; Version.*/.exec(text)
    : /;.*/.exec(text.replace(stringLiteral, ""));
  return comment !== null && /\sOp(?:Capability|MemoryModel|FunctionEnd)\b|%\w+ = Op[A-Z]/.test(comment[0]);
}

export function checkHasNewlines(listing: string): void {
  if (!hasLostNewlines(listing)) return;
  throw new SpirvError(
    "damaged",
    'This listing has lost its newlines, so its instructions are all on one line, inside a ";" comment. ' +
      "Copy it again with its line breaks, from a code block or a file.",
    { line: lineAt(listing, listing.search(/\S/)) },
  );
}

/** The assembler takes a sentence among the instructions for a misspelt opcode or an operand too many. */
export function blamingProse(error: unknown, assembly: Uint8Array): unknown {
  if (!(error instanceof SpirvError) || !error.line) return error;
  const text = new TextDecoder().decode(assembly).split("\n", error.line)[error.line - 1] ?? "";
  if (!isSentence(text) || error.code === "unterminated-string") return error;
  const { code, line, column } = error;
  const message = `This line is not assembly: ${quoted(text)}. Remove it, or start it with ";" to make it a comment.`;
  return new SpirvError(code, message, { line, column });
}
