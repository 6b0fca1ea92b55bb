// What comes along when a module is copied out of a terminal, a message or a source file. Lines keep their numbers.
import { SpirvError } from "../error.ts";
import { excerpt, lineAt } from "./lines.ts";
import { hasInstruction } from "./prose.ts";

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are a terminal's escapes
export const withoutColour = (text: string) => text.replace(/\x1b\[[\d;]*[mK]/g, "");

/** A Markdown fence, or a C++ raw string. One that is never closed runs to the end. */
const block =
  /(?<![^\n])[ \t]*(?<fence>```|~~~).*\r?\n(?<fenced>[\s\S]*?)(?:(?<![^\n])[ \t]*\k<fence>|$)|\bR"(?<tag>\w{0,16})\((?<raw>[\s\S]*?)(?:\)\k<tag>"|$)/dg;
const speltOutModule = /7230203|119734787|0?302 ?2307|0203 0723|(?:03|\b3),? (?:0x)?0?2,? (?:0x23|23|35)|AwIjB/;
const wholeModule = new RegExp(`\\bOpMemoryModel\\b|${speltOutModule.source}`);
const someAssembly = /\bOp[A-Z]/;

/** The block that holds a module. A bug report often has others, with source code or an error message. */
function chosenBlock(text: string): string {
  const blocks = Array.from(
    text.matchAll(block),
    ({ indices }): [number, number] => indices?.groups?.fenced ?? indices?.groups?.raw ?? [0, 0],
  );
  const holding = (pattern: RegExp) => blocks.filter((range) => pattern.test(text.slice(...range)));
  const [chosen, another] =
    [holding(wholeModule), holding(someAssembly), blocks.slice(0, 1)].find((found) => found.length > 0) ?? [];
  if (chosen && another) {
    const [first, line] = [lineAt(text, chosen[0]), lineAt(text, another[0])];
    throw new SpirvError("several-modules", `Blocks on lines ${first} and ${line} each hold SPIR-V. Keep one.`, {
      line,
    });
  }
  if (!chosen || (wholeModule.test(text) && !wholeModule.test(text.slice(...chosen)))) return text;
  return excerpt(text, ...chosen);
}

const deepestQuote = 8;

/** The quoted part of a reply, without its `>`, when that is where the module is. */
function unquoted(text: string): string {
  const holdsModule = (part: string) => hasInstruction(part) || speltOutModule.test(part);
  let part = text;
  for (let depth = 0; depth < deepestQuote && /^>/m.test(part); depth++) {
    if (holdsModule(part.replace(/^>.*/gm, ""))) break;
    part = part.replace(/^(?!>).+/gm, "").replace(/^> ?/gm, "");
  }
  return part === text || holdsModule(part) || !/^(?!>).*\S/m.test(text) ? part : text;
}

/** The line numbers of `cat -n`, `grep -n` and editors. */
const lineNumber = /^ *[1-9]\d*(?:[\t:|]| \| ?| |$)(?![ \t]*[\d,])/gm;

function withoutMargin(quotedText: string): string {
  const text = unquoted(quotedText);
  for (const [line] of text.matchAll(/.+/g)) {
    if (line.trim() !== "" && line.search(lineNumber) !== 0) return text;
  }
  return text.replace(lineNumber, "");
}

/** `$ command`, `user@host:~$ command`, `user@host dir % command` or `PS C:\dir> command`. */
const prompt =
  /^(?:\([\w.-]+\) )?(?:[$❯➜]|\(gdb\)|\[?[\w.-]+@[\w.-]+[^$#%]*[$#%]|(?:PS )?[A-Z]:\\[^>]*>|PS \/[^>]*>)(?:\s|$|(?<=>))/;

const isPrompt = (line: string) => prompt.test(line.trim().slice(0, 200));

/** Where a last line starts that is the next prompt or a closing fence, if the text has one. */
export function strayEnding(text: string): number | undefined {
  const start = text.trimEnd().lastIndexOf("\n") + 1;
  const line = withoutColour(text.slice(start)).trim();
  return start > 0 && !line.includes('"') && (line === "```" || isPrompt(line)) ? start : undefined;
}

function withoutPrompts(text: string): string {
  let start = 0;
  for (const { 0: line, index } of text.matchAll(/\S.*/g)) {
    if (!isPrompt(line)) break;
    start = index + line.length;
  }
  return excerpt(text, start, strayEnding(text));
}

export const withoutSurroundings = (text: string) =>
  withoutMargin(withoutPrompts(chosenBlock(withoutMargin(withoutColour(text)))));

/** Drops what a tool or a person wrote above the header of a disassembly. */
export const fromHeader = (text: string) => excerpt(text, Math.max(text.search(/^[ \t]*; SPIR-V\r?$/m), 0));
