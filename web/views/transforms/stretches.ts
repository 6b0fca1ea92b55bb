import type { Change } from "spirv-inspector";

/** Rows of the side-by-side view. A fold is one row that stands for `count` unchanged instructions. */
export interface Stretch {
  kind: Exclude<Change["kind"], "moved"> | "moved-out" | "moved-in" | "fold";
  before?: number;
  after?: number;
  count: number;
}

const context = 3;
const shortestFold = 3;

/** Lines the two modules up. What moved appears twice: on the left where it was, and on the right where it is. */
export function alignChanges(changes: Change[]): Stretch[] {
  const leaving = changes
    .filter(({ kind }) => kind === "removed" || kind === "moved")
    .sort((a, b) => (b.before ?? 0) - (a.before ?? 0));
  const staying = changes.filter(({ after }) => after !== undefined).sort((a, b) => (a.after ?? 0) - (b.after ?? 0));
  const stretches: Stretch[] = [];
  let nextBefore = 0;
  function leave() {
    for (let next = leaving.at(-1); next && (next.before ?? 0) <= nextBefore; next = leaving.at(-1)) {
      stretches.push({ ...next, kind: next.kind === "moved" ? "moved-out" : "removed" });
      nextBefore += next.count;
      leaving.pop();
    }
  }
  leave();
  for (const change of staying) {
    stretches.push({ ...change, kind: change.kind === "moved" ? "moved-in" : change.kind });
    if (change.kind === "same" || change.kind === "changed") nextBefore = (change.before ?? 0) + change.count;
    leave();
  }
  return stretches;
}

/** Folds unchanged stretches, apart from the rows near a change and the `open` ranges of the module before. */
export function foldStretches(stretches: Stretch[], open: { start: number; end: number }[]): Stretch[] {
  const ranges = open.toSorted((a, b) => a.start - b.start);
  return stretches.flatMap((stretch, index) => {
    const { kind, before = 0, after = 0, count } = stretch;
    if (kind !== "same") return stretch;
    const parts: Stretch[] = [];
    const add = (kind: Stretch["kind"], start: number, end: number) =>
      end > start && parts.push({ kind, before: start, after: after + start - before, count: end - start });
    const last = before + count;
    const tail = { start: index === stretches.length - 1 ? last : last - context, end: last };
    let shownFrom = before;
    let shownTo = index === 0 ? before : before + context;
    for (const { start, end } of [...ranges.filter(({ start }) => start < tail.start), tail]) {
      if (start - shownTo >= shortestFold) {
        add("same", shownFrom, shownTo);
        add("fold", shownTo, start);
        shownFrom = start;
      }
      shownTo = Math.max(shownTo, end);
    }
    add("same", shownFrom, last);
    return parts;
  });
}

export const rangeAround = (instruction: number) => ({ start: instruction - context, end: instruction + context + 1 });
