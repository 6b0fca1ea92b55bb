// What a comparison promises, checked from the two listings alone.
import { instructionsOf, spelled } from "./editing.js";

const sides = ["before", "after"];

/** The ways in which a diff is wrong about two modules. */
export function faultsOf(before, after, diff) {
  const listings = { before: instructionsOf(before), after: instructionsOf(after) };
  const partners = new Map(diff.ids);
  const text = (side, at) =>
    spelled(listings[side][at], side === "before" ? (id) => partners.get(id) ?? `unpaired${id}` : undefined);
  const faults = [];
  if (partners.size !== diff.ids.length || new Set(partners.values()).size !== partners.size)
    faults.push("an id has two partners");

  const unreported = sides.map((side) => {
    const reported = new Set(diff.changes.filter(({ kind }) => kind !== "moved").map((change) => change[side]));
    return listings[side].flatMap((_, at) => (reported.has(at) ? [] : text(side, at))).sort();
  });
  if (unreported[0].join("\n") !== unreported[1].join("\n")) faults.push("what is not reported differs");

  for (const side of sides) {
    const covered = diff.runs.flatMap((run) =>
      run[side] === undefined ? [] : Array.from({ length: run.count }, (_, at) => run[side] + at),
    );
    if (covered.length !== listings[side].length || new Set(covered).size !== covered.length)
      faults.push(`runs do not cover ${side} once`);
  }
  const bodies = after.functions()[0]?.instruction ?? Infinity;
  let furthest = -1;
  for (const run of diff.runs) {
    for (let at = 0; at < run.count && run.before !== undefined && run.after !== undefined; at++) {
      const isEqual = text("before", run.before + at) === text("after", run.after + at);
      if (isEqual === (run.kind === "changed")) faults.push(`${run.before + at} is called ${run.kind}`);
      if (run.kind !== "same" || run.after + at < bodies) continue;
      if (run.before + at < furthest) faults.push(`${run.before + at} moved, and is called the same`);
      furthest = run.before + at;
    }
  }
  return faults;
}

/** The number of changes, where instructions that were added or removed in a row count once. */
export const editCount = ({ changes }) =>
  changes.filter(({ kind, before, after }, at) => {
    const last = changes[at - 1];
    const follows = kind === "added" ? last?.after === after - 1 : kind === "removed" && last?.before === before - 1;
    return !(follows && last.kind === kind);
  }).length;

/**
 * Whether a diff shows the edit that made one list from the other. Where an instruction is repeated, either copy will
 * do, so this goes by opcodes and literals.
 */
export function showsEdit(original, edited, diff) {
  const shape = (instruction) => spelled(instruction, () => "");
  const shown = (side, list, others) => {
    const kept = new Set(others);
    const touched = list.filter((instruction) => !kept.has(instruction)).map(shape);
    return diff.changes.some((change) => change[side] !== undefined && touched.includes(shape(list[change[side]])));
  };
  return shown("before", original, edited) || shown("after", edited, original);
}
