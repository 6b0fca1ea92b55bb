// Cuts a comparison into the hunks of a unified diff.
import type { Change, FunctionSummary } from "spirv-inspector";
import type { Side } from "../comparison.ts";

/** Unchanged instructions shown on each side of a change. */
const context = 3;

export interface Hunk {
  /** The function that holds it, and the side on which that is. It is absent outside functions. */
  holder?: { side: Side; id: number };
  /** Its first instruction on each side or, where it has none, the one that follows it. */
  start: Record<Side, number>;
  /** One instruction each, but a move has all that moved together. */
  rows: Change[];
}

const rowOf = ({ kind, before, after }: Change, at: number): Change => ({
  kind,
  before: before === undefined ? undefined : before + at,
  after: after === undefined ? undefined : after + at,
  count: 1,
});

/** The rows that are near a change, with `undefined` wherever some are left out. */
function* shownRows(runs: Change[]): Generator<Change | undefined> {
  for (const [index, run] of runs.entries()) {
    if (run.kind === "moved") {
      yield run;
      continue;
    }
    const near = (other?: Change) => (other && other.kind !== "same" ? context : 0);
    const [head, tail] = run.kind === "same" ? [near(runs[index - 1]), near(runs[index + 1])] : [run.count, 0];
    for (let at = 0; at < Math.min(head, run.count); at++) yield rowOf(run, at);
    if (head + tail < run.count) yield undefined;
    for (let at = Math.max(head, run.count - tail); at < run.count; at++) yield rowOf(run, at);
  }
}

function ownersIn(functions: FunctionSummary[]): Uint32Array {
  const last = functions.at(-1);
  const owners = new Uint32Array(last ? last.instruction + last.instructionCount : 0);
  for (const { id, instruction, instructionCount } of functions)
    owners.fill(id, instruction, instruction + instructionCount);
  return owners;
}

/** No hunk crosses from one function to another. `partner` gives the later id of an earlier one. */
export function hunksOf(
  runs: Change[],
  functions: Record<Side, FunctionSummary[]>,
  partner: (id: number) => number | undefined,
): Hunk[] {
  const owners = { before: ownersIn(functions.before), after: ownersIn(functions.after) };
  function holderOf({ before = 0, after }: Change): Hunk["holder"] {
    const id = after === undefined ? owners.before[before] : owners.after[after];
    if (!id) return undefined;
    const later = after === undefined ? partner(id) : id;
    return later === undefined ? { side: "before", id } : { side: "after", id: later };
  }
  const hunks: Hunk[] = [];
  let open: Hunk | undefined;
  const next = { before: 0, after: 0 };
  for (const row of shownRows(runs)) {
    const holder = row && holderOf(row);
    if (!row || holder?.id !== open?.holder?.id || holder?.side !== open?.holder?.side) open = undefined;
    if (!row) continue;
    if (!open) {
      open = { holder, start: { before: row.before ?? next.before, after: row.after ?? next.after }, rows: [] };
      hunks.push(open);
    }
    open.rows.push(row);
    if (row.before !== undefined) next.before = row.before + row.count;
    if (row.after !== undefined) next.after = row.after + row.count;
  }
  return hunks.filter(({ rows }) => rows.some(({ kind }) => kind !== "same"));
}
