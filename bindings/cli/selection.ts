import type { FunctionSummary, Module } from "spirv-inspector";
import { wrongCall } from "./failure.ts";
import { paint } from "./terminal.ts";

/** The functions that `--function` names: by OpName, label, id or entry point. All of them if it is absent. */
export function chosenFunctions(module: Module, wanted: string | undefined): FunctionSummary[] {
  const functions = module.functions();
  if (wanted === undefined) return functions;
  const bare = wanted.replace(/^%/, "");
  const entered = new Set(module.entryPoints().flatMap((entry) => (entry.name === wanted ? [entry.function] : [])));
  const tests: ((candidate: FunctionSummary) => boolean)[] = [
    ({ id, name, label }) => name === wanted || label === bare || String(id) === bare,
    // glslang adds the parameter types to a name: "shade(vf3;".
    ({ id, name }) => entered.has(id) || name?.split("(")[0] === wanted,
  ];
  const chosen = tests.map((test) => functions.filter(test)).find((matches) => matches.length > 0);
  if (chosen) return chosen;
  const examples = functions.slice(0, 8).map(({ label }) => label);
  const known = `${examples.join(", ") || "none"}${functions.length > examples.length ? ", ..." : ""}`;
  throw wrongCall(`No function is called "${wanted}". The module has: ${known}`);
}

/** Looks up labels in one call, and gives a function that writes an id as the listing does. */
export function references(module: Module, ids: Iterable<number>): (id: number) => string {
  const distinct = [...new Set(ids)];
  const labels = new Map(module.labels(distinct).map((label, index) => [distinct[index], label]));
  return (id) => `%${labels.get(id) ?? id}`;
}

export const functionHeading = ({ label }: FunctionSummary, detail: string) =>
  `${paint("bold", `function %${label}`)}  ${paint("dim", detail)}`;
