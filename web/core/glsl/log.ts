// Reads glslang's log, whose lines are like `ERROR: 0:3: 'x' : undeclared identifier`.

export interface GlslError {
  message: string;
  /** Counted from 1. */
  line?: number;
  column?: number;
  /** Of the word at the column. */
  length?: number;
}

/** Where the compiler's own words do not say what to do. */
const advice: [RegExp, string][] = [
  [/^#version: .* require version/, "Start the shader with #version 450."],
  [/Missing entry point/, "Add void main() { }."],
  [/extension not supported/, "The page's compiler is from 2020; the command spirv-inspector FILE uses your own."],
  [/^'#include'/, "The page sees only this file; the command spirv-inspector FILE follows includes."],
];

/** glslang gives no column, so the word that it quotes is marked if the line has it exactly once. */
function placeOf(word: string, lineText: string) {
  const found = [...lineText.matchAll(/\w+|\S/g)].filter(([candidate]) => candidate === word);
  return found.length === 1 && found[0] ? { column: found[0].index + 1, length: word.length } : {};
}

export function errorsIn(log: string[], text: string): GlslError[] {
  const lines = text.split("\n");
  return log.flatMap((entry) => {
    const [, number, said = ""] = /^ERROR: (?:\S*:(\d+): )?(.*)/.exec(entry) ?? [];
    if (said === "" || /compilation terminated|^\d+ compilation errors/.test(said)) return [];
    const words = said
      .replace(/^'' : /, "")
      .replace("' : ", "': ")
      .replace(/\s+/g, " ")
      .trim()
      .replace(/\.?$/, ".");
    const message = [words, advice.find(([pattern]) => pattern.test(said))?.[1]].filter(Boolean).join(" ");
    if (number === undefined) return { message };
    const line = Number(number);
    return { message, line, ...placeOf(/^'(.*?)' :/.exec(said)?.[1] ?? "", lines[line - 1] ?? "") };
  });
}
