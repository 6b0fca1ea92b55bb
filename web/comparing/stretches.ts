import type { Change } from "spirv-inspector";
import type { Side } from "../../bindings/comparison.ts";
import { lastAtMost } from "../ui/sorted.ts";

/** Rows of the side-by-side view. A fold is one row that stands for `count` unchanged instructions. */
export interface Stretch {
  kind: Exclude<Change["kind"], "moved"> | "moved-out" | "moved-in" | "fold";
  before?: number;
  after?: number;
  count: number;
}

export type Row = Pick<Stretch, "kind" | Side>;

export interface Cursor {
  side: Side;
  instruction: number;
}

type Range = { start: number; end: number };

export const sides = ["before", "after"] as const;

/** The sign of each kind of row on each side. A side with none is blank. */
export const signs: Record<Stretch["kind"], Partial<Record<Side, string>>> = {
  same: { before: " ", after: " " },
  changed: { before: "~", after: "~" },
  removed: { before: "−" },
  added: { after: "+" },
  "moved-out": { before: "↕" },
  "moved-in": { after: "↕" },
  fold: {},
};

const context = 3;
const shortestFold = 3;

/** Lines the two modules up. What moved appears twice: on the left where it was, and on the right where it is. */
export function alignChanges(changes: Change[]): Stretch[] {
  // Declarations are the same in any order, so a move is placed by the run that it followed.
  const leavingAt = new Map<number | undefined, Stretch[]>();
  let place: number | undefined;
  const earlier = changes
    .filter(({ before }) => before !== undefined)
    .sort((a, b) => (a.before ?? 0) - (b.before ?? 0));
  for (const change of earlier) {
    if (change.kind === "same" || change.kind === "changed") {
      place = change.after;
      continue;
    }
    const stretch: Stretch = { ...change, kind: change.kind === "moved" ? "moved-out" : "removed" };
    if (!leavingAt.get(place)?.push(stretch)) leavingAt.set(place, [stretch]);
  }
  const later = changes.filter(({ after }) => after !== undefined).sort((a, b) => (a.after ?? 0) - (b.after ?? 0));
  return (leavingAt.get(undefined) ?? []).concat(
    later.flatMap((change): Stretch[] => [
      { ...change, kind: change.kind === "moved" ? "moved-in" : change.kind },
      ...(leavingAt.get(change.after) ?? []),
    ]),
  );
}

/** Folds what is unchanged, apart from the rows near a change and the `open` ranges of the later module. */
function foldStretches(stretches: Stretch[], open: Range[]): Stretch[] {
  const ranges = open.toSorted((a, b) => a.start - b.start);
  const folded: Stretch[] = [];
  for (let first = 0, next = 1; first < stretches.length; first = next++) {
    const head = stretches[first] as Stretch;
    if (head.kind !== "same") {
      folded.push(head);
      continue;
    }
    // Declarations that are in another order make many runs in a row, which fold as one.
    while (stretches[next]?.kind === "same") next++;
    const runs = stretches.slice(first, next);
    const show = (start: number, end: number) => {
      for (const { before = 0, after = 0, count } of runs) {
        const [from, to] = [Math.max(start, after), Math.min(end, after + count)];
        if (from < to) folded.push({ kind: "same", before: before + from - after, after: from, count: to - from });
      }
    };
    const { after = 0, count = 0 } = runs.at(-1) ?? {};
    const last = after + count;
    const tail = { start: next === stretches.length ? last : last - context, end: last };
    let shownFrom = head.after ?? 0;
    let shownTo = first === 0 ? shownFrom : shownFrom + context;
    for (const { start, end } of [...ranges.filter(({ start }) => start < tail.start), tail]) {
      if (start - shownTo >= shortestFold) {
        show(shownFrom, shownTo);
        folded.push({ kind: "fold", after: shownTo, count: start - shownTo });
        shownFrom = start;
      }
      shownTo = Math.max(shownTo, end);
    }
    show(shownFrom, last);
  }
  return folded;
}

function holds({ kind, count, ...starts }: Stretch, { side, instruction }: Cursor): boolean {
  const start = signs[kind][side] ? starts[side] : undefined;
  return start !== undefined && start <= instruction && instruction < start + count;
}

/** The rows on show, and which of them hold the cursor and the changes on either side of it. */
export function layOutRows(aligned: Stretch[], open: Range[], cursor?: Cursor) {
  const offsetIn = (stretch?: Stretch) => (cursor?.instruction ?? 0) - (stretch?.[cursor?.side ?? "after"] ?? 0);
  // A cursor that would be folded away gets a window of its own.
  const unfolded = cursor && aligned.find((stretch) => stretch.kind === "same" && holds(stretch, cursor));
  const middle = (unfolded?.after ?? 0) + offsetIn(unfolded);
  let stretches = foldStretches(aligned, open);
  if (cursor && unfolded && !stretches.some((stretch) => holds(stretch, cursor))) {
    stretches = foldStretches(aligned, [...open, { start: middle - context, end: middle + context + 1 }]);
  }
  let count = 0;
  const firstRows = stretches.map((stretch) => {
    const first = count;
    count += stretch.kind === "fold" ? 1 : stretch.count;
    return first;
  });
  const holder = cursor ? stretches.findIndex((stretch) => holds(stretch, cursor)) : -1;
  const isChange = ({ kind }: Stretch) => kind !== "same" && kind !== "fold" && kind !== "moved-out";
  return {
    count,
    current: holder < 0 ? undefined : (firstRows[holder] ?? 0) + offsetIn(stretches[holder]),
    nextChange: firstRows[stretches.findIndex((stretch, index) => index > holder && isChange(stretch))],
    previousChange: firstRows[stretches.findLastIndex((stretch, index) => index < holder && isChange(stretch))],
    /** A fold's `count` is how many it hides. */
    at(index: number): Stretch {
      const at = lastAtMost(firstRows, index);
      const { kind = "same", before, after, count = 0 } = stretches[at] ?? {};
      const shifted = (start?: number) => (start === undefined ? undefined : start + index - (firstRows[at] ?? 0));
      return { kind, before: shifted(before), after: shifted(after), count };
    },
  };
}
