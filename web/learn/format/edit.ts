// Applies a lesson's `diff` block to its module.
import { mistake } from "./mistake.ts";

/** Blanks at the ends of a line do not count, since a change of indentation is easily missed. */
const isSame = (a: string | undefined, b: string) => a?.trim() === b.trim();

function applyHunk(lines: string[], hunk: string[], first: number): string[] {
  const old = hunk.filter((line) => !line.startsWith("+")).map((line) => line.slice(1));
  const places = [...lines.keys()].filter((at) => old.every((line, offset) => isSame(lines[at + offset], line)));
  const [place] = places;
  if (place === undefined) throw mistake(first, "The module does not have the lines that this change starts from.");
  if (places.length > 1) throw mistake(first, "This change fits several places. Add a line from above or below it.");
  let next = place;
  const changed = hunk.flatMap((line) => {
    if (line.startsWith("+")) return line.slice(1);
    const kept = lines[next++] ?? "";
    return line.startsWith("-") ? [] : kept;
  });
  return [...lines.slice(0, place), ...changed, ...lines.slice(next)];
}

/** A line that starts with `@@` parts one change from the next. `first` is the number of the diff's first line. */
export function applyDiff(source: string, diff: string, first: number): string {
  let lines = source.split("\n");
  let hunk: string[] = [];
  for (const [index, line] of [...diff.split("\n"), "@@"].entries()) {
    if (!/^(?:[-+ ]|@@|$)/.test(line)) throw mistake(first + index, "Start each line of a diff with -, + or a space.");
    if (!line.startsWith("@@")) hunk.push(line);
    else if (hunk.length > 0) [lines, hunk] = [applyHunk(lines, hunk, first + index - hunk.length), []];
  }
  return lines.join("\n");
}
