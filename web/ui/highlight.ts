// Colours one line of GLSL, HLSL, Slang, OpenCL C or WGSL. They are alike enough for one set of patterns.

import { counted } from "./format.ts";

export interface Lexeme {
  /** The end of a `token-` class. */
  kind: string;
  text: string;
  column: number;
}

const keywords = `alias break case cbuffer const const_assert continue continuing default diagnostic discard do else
  enable false flat fn for if in inout kernel layout let loop out override precision requires return shared static
  struct switch true typedef uniform var void while buffer`.split(/\s+/);

const types = String.raw`bool\d?|u?int\d?|float\d?(?:x\d)?|half\d?|double|[iuf](?:8|16|32|64)|[biud]?vec\d[fhiu]?|mat\d(?:x\d[fh]?)?|array|atomic|ptr|[iu]?(?:sampler|image|texture)(?:\dD|Cube|_)\w*|sampler`;

const patterns = {
  comment: String.raw`//.*|/\*.*?(?:\*/|$)`,
  string: String.raw`"(?:\\.|[^"\\])*"`,
  attribute: String.raw`[@#]\s*\w+`,
  number: String.raw`\.?\d(?:[eEpP][-+]|[\w.])*`,
  keyword: String.raw`(?:${keywords.join("|")})\b`,
  type: String.raw`(?:${types})\b`,
  name: String.raw`[\p{L}\w]+`,
  punctuation: String.raw`\s+|.`,
};

const kinds = Object.keys(patterns);
const lexeme = new RegExp(
  Object.values(patterns)
    .map((pattern) => `(${pattern})`)
    .join("|"),
  "gsu",
);

/** More than this is far off the screen, and slow to draw. */
const longestLine = 1500;
/** A line too long to show whole is usually a table of constants, one of many in a row, so less of it is coloured. */
const mostColoured = { whole: 160, cut: 40 };

/** The end of a very long line is one lexeme of the kind "plain". */
export function highlight(line: string, startsInComment = false): Lexeme[] {
  const opening = startsInComment ? "/*" : "";
  const shown =
    line.length > longestLine
      ? `${line.slice(0, longestLine)}… (${counted(line.length - longestLine, "more character")} in the download)`
      : line;
  const most = shown === line ? mostColoured.whole : mostColoured.cut;
  const lexemes: Lexeme[] = [];
  for (const match of (opening + shown).matchAll(lexeme)) {
    const column = Math.max(0, match.index - opening.length);
    if (lexemes.length === most) return [...lexemes, { kind: "plain", text: shown.slice(column), column }];
    const kind = kinds.find((_, group) => match[group + 1] !== undefined) ?? "name";
    lexemes.push({ kind, text: match.index === 0 ? match[0].slice(opening.length) : match[0], column });
  }
  return lexemes;
}

/** For each line, whether a block comment is open at its start. */
export function linesInComments(lines: string[]): boolean[] {
  let open = false;
  return lines.map((line) => {
    const wasOpen = open;
    for (const [mark] of line.matchAll(/\/\*|\*\/|\/\//g)) {
      if (mark === "//" && !open) break;
      if (mark !== "//") open = mark === "/*";
    }
    return wasOpen;
  });
}
