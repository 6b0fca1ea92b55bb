// The words on an edge that say when it is taken.
import { chipHeight, monoWidth } from "./lettering.ts";

const letters: Record<string, string> = { true: "T", false: "F" };
const longestCondition = 24;

export const isTruthValue = (when = "") => when in letters;

/** Case values in order, after any `default`, with each run of three or more as a range. */
function caseRuns(when: string): { text: string; count: number }[] {
  const cases = when.split(", ");
  const values = cases.flatMap((text) => (text === "default" ? [] : BigInt(text))).sort((a, b) => Number(a - b));
  const runs: bigint[][] = [];
  for (const value of values) {
    const run = runs.at(-1);
    // A dash between negative numbers could not be read.
    if (value > 0 && run?.at(-1) === value - 1n) run.push(value);
    else runs.push([value]);
  }
  const numbers = runs.flatMap((run) =>
    run.length > 2
      ? { text: `${run[0]}–${run.at(-1)}`, count: run.length }
      : run.map((value) => ({ text: String(value), count: 1 })),
  );
  return values.length < cases.length ? [{ text: "default", count: 1 }, ...numbers] : numbers;
}

/** A letter for a truth value. A long list of cases is cut between values, and counts those that it leaves out. */
export function conditionText(when: string, longest = longestCondition): string {
  // Both branches of a condition may lead to one block.
  if (/^(true|false)/.test(when)) return when.replace(/true|false/g, (word) => letters[word] ?? word);
  const runs = caseRuns(when);
  let length = -2;
  const shown = runs.filter(({ text }, index) => {
    length += text.length + 2;
    return index === 0 || length <= longest;
  });
  const left = runs.slice(shown.length).reduce((sum, { count }) => sum + count, 0);
  return shown.map(({ text }) => text).join(", ") + (left > 0 ? ` +${left} more` : "");
}

export const conditionWidth = (text: string) => Math.max(chipHeight, monoWidth(text) + 9);
