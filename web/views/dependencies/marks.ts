import type { Diagnostic } from "spirv-inspector";
import type { Marks } from "../../graph/drawing.ts";
import { noMarks, toneOf } from "../../graph/marks.ts";
import type { Tone } from "../../ui/controls.tsx";
import { type Column, faults, routesTo, usageOf } from "./accesses.ts";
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

/** Tags each function that reads or writes a variable, and draws the calls to it. Writes are on top. */
function markAccesses(marks: Marks, { byId }: Network, columns: Column[], variable: number) {
  const routes = routesTo(variable, columns);
  const users = new Map<number, { read: boolean; written: boolean }>();
  for (const route of routes.toReversed()) {
    const { calls, read, written } = route;
    const [user = 0] = calls.slice(-1);
    const { tone } = usageOf(route);
    calls.forEach((from, index) => {
      const to = calls[index + 1] ?? variable;
      marks.lit?.add(from);
      // A long chain of calls comes without its middle.
      if (to === variable || byId.get(from)?.dependencies.includes(to)) marks.edges.push({ from, to, tone });
    });
    const known = users.get(user);
    users.set(user, { read: read || !!known?.read, written: written || !!known?.written });
    marks.lit?.add(variable);
  }
  for (const [user, access] of users) {
    const { tone, verb } = usageOf(access);
    marks.nodes.set(user, { tone, tag: verb, filled: access.read || access.written });
  }
  return routes.length > 0;
}

/** What the chosen entry point, the selection and a picked problem add to the graph. */
export function dependencyMarks(network: Network, { columns, chosen, selected, problem }: Focus): Marks {
  const marks = noMarks({ amber: "writing", teal: "reading", red: "missing from the interface", accent: "selected" });
  if (problem?.path) {
    const tone = toneOf(problem);
    marks.meanings = { [tone]: `the ${problem.severity}'s path` };
    marks.lit = new Set();
    markPath(marks, problem.path, tone);
    const isCycle = problem.path[0] === problem.path.at(-1);
    marks.nodes.set(problem.path.at(-1) ?? 0, { tone, filled: true, tag: isCycle ? "cycle" : problem.severity });
    return marks;
  }
  if (chosen) markEntryPoint(marks, network, chosen);
  if (selected === undefined || markAccesses(marks, network, columns, selected)) return marks;
  for (const to of network.byId.get(selected)?.dependencies ?? [])
    marks.edges.push({ from: selected, to, tone: "accent" });
  for (const from of network.dependants.get(selected) ?? []) marks.edges.push({ from, to: selected, tone: "accent" });
  return marks;
}
