import type { Diagnostic } from "spirv-inspector";
import type { Marks } from "../../graph/drawing.ts";
import { toneOf } from "../../graph/problem-note.tsx";
import type { Tone } from "../../ui/controls.tsx";
import { type Column, faults, pathOf, usageOf } from "./accesses.ts";
import { below, type Network } from "./network.ts";

export interface Focus {
  columns: Column[];
  chosen?: Column;
  selected?: number;
  problem?: Diagnostic;
}

function markPath(marks: Marks, path: number[], tone: Tone) {
  path.forEach((to, index) => {
    const from = path[index - 1];
    marks.lit?.add(to);
    if (from !== undefined) marks.edges.push({ from, to, tone });
  });
}

function markEntryPoint(marks: Marks, network: Network, { entryPoint, accesses }: Column) {
  marks.lit = below(network, [entryPoint.function]);
  marks.nodes.set(entryPoint.function, { tone: "accent", filled: true });
  for (const [id, { resource, fault }] of accesses) {
    if (fault) marks.nodes.set(id, { tone: faults[fault].tone, tag: fault, filled: fault === "missing" });
    else if (resource?.written) marks.nodes.set(id, { tone: "amber", tag: "written" });
    else if (resource?.read) marks.nodes.set(id, { tone: "teal", tag: "read" });
  }
}

/** The paths by which entry points reach a variable. Writes are drawn last, so that they are on top. */
function markAccesses(marks: Marks, columns: Column[], variable: number) {
  const found = columns.flatMap(({ accesses }) => accesses.get(variable)?.resource ?? []);
  for (const resource of found.sort((a, b) => Number(a.written) - Number(b.written))) {
    const { tone, verb } = usageOf(resource);
    const path = pathOf(resource);
    markPath(marks, path, tone);
    marks.nodes.set(path[0] ?? 0, { ...marks.nodes.get(path[0] ?? 0), tone, tag: verb });
  }
  return found.length > 0;
}

/** What the chosen entry point, the selection and a picked problem add to the graph. */
export function dependencyMarks(network: Network, { columns, chosen, selected, problem }: Focus): Marks {
  const marks: Marks = { nodes: new Map(), edges: [] };
  if (problem?.path) {
    const tone = toneOf(problem);
    marks.lit = new Set();
    markPath(marks, problem.path, tone);
    const isCycle = problem.path[0] === problem.path.at(-1);
    marks.nodes.set(problem.path.at(-1) ?? 0, { tone, filled: true, tag: isCycle ? "cycle" : problem.severity });
    return marks;
  }
  if (chosen) markEntryPoint(marks, network, chosen);
  if (selected === undefined || markAccesses(marks, columns, selected)) return marks;
  for (const to of network.byId.get(selected)?.dependencies ?? [])
    marks.edges.push({ from: selected, to, tone: "accent" });
  for (const from of network.dependants.get(selected) ?? []) marks.edges.push({ from, to: selected, tone: "accent" });
  return marks;
}
