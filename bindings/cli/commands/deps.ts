import { type Command, Option } from "commander";
import type { Declaration, EntryPoint, Module, Reach, Resource } from "spirv-inspector";
import { dependenciesDot } from "../../dot.ts";
import { withModule } from "../files.ts";
import { quotedInstruction } from "../location.ts";
import { print, write } from "../output.ts";
import { chosenFunctions, references } from "../selection.ts";
import { inert, jsonText, paint, table } from "../terminal.ts";

interface Options {
  json?: boolean;
  dot?: boolean;
  all?: boolean;
  accesses?: boolean;
  function?: string;
}

type Reference = (id: number) => string;
type Quote = (instruction: number) => string;

interface Row {
  cells: string[];
  instructions: number[];
}

function reachedFrom(declarations: Declaration[], roots: number[]): Declaration[] {
  const byId = new Map(declarations.map((declaration) => [declaration.id, declaration]));
  const reached = new Set(roots);
  for (const id of reached) {
    for (const dependency of byId.get(id)?.dependencies ?? []) reached.add(dependency);
  }
  return declarations.filter(({ id }) => reached.has(id));
}

const verbs = [
  ["reads", "read"],
  ["writes", "written"],
  ["escapes", "escapes"],
] as const;

/** A row for each function that uses it, of which the first names the variable. */
function resourceRows(resource: Resource, reference: Reference): Row[] {
  const { set, binding, location, builtIn, read, accesses } = resource;
  const slot = Object.entries({ set, binding, location }).filter(([, value]) => value !== undefined);
  const variable = [reference(resource.id), resource.storageClass, builtIn ?? slot.flat().join(" ")];
  const chain = (path: number[]) => path.map(reference).join(" -> ");
  if (accesses.length === 0) {
    return [
      { cells: [...variable, read ? "not followed" : "named", chain(resource.path.slice(0, -1))], instructions: [] },
    ];
  }
  return accesses.map((access, index) => {
    const done = verbs.filter(([list]) => access[list].length > 0);
    return {
      cells: [...(index === 0 ? variable : ["", "", ""]), done.map(([, verb]) => verb).join(", "), chain(access.path)],
      instructions: [...new Set(done.flatMap(([list]) => access[list]))].sort((a, b) => a - b),
    };
  });
}

function resourceLines(resources: Resource[], reference: Reference, quote?: Quote): string[] {
  const rows = resources.flatMap((resource) => resourceRows(resource, reference));
  const lines = table(
    rows.map(({ cells }) => cells),
    "    ",
  );
  return quote ? lines.flatMap((line, index) => [line, ...(rows[index]?.instructions.map(quote) ?? [])]) : lines;
}

function entryPointLines(entry: EntryPoint & Reach, reference: Reference, quote?: Quote): string[] {
  const list = (ids: number[]) => ids.map(reference).join(" ");
  const rows = [
    ["functions:", list(entry.functions)],
    ["required:", list(entry.required) || "none"],
    ["missing:", list(entry.missing)],
    ["unused:", list(entry.unused)],
  ];
  return [
    paint("bold", `${entry.model} entry point ${inert(JSON.stringify(entry.name))}`),
    ...table(rows.filter(([, ids]) => ids)),
    ...resourceLines(entry.resources, reference, quote),
    ...(entry.complete ? [] : ["  The module has words that the grammar does not explain, so this may be incomplete."]),
    ...(entry.accessesComplete
      ? []
      : ["  Following every variable would take too long, so some accesses are missing."]),
    "",
  ];
}

function declarationLines(shown: Declaration[], reference: Reference): string[] {
  const isShown = new Set(shown.map(({ id }) => id));
  const rows = shown.map(({ id, kind, dependencies }) => {
    const needs = dependencies.filter((other) => isShown.has(other)).map(reference);
    return [kind, reference(id), needs.length > 0 ? `-> ${needs.join(" ")}` : ""];
  });
  return [paint("bold", "Declarations"), ...table(rows)];
}

function show(module: Module, options: Options): void {
  let declarations = module.declarations();
  let entryPoints = module.entryPoints().map((entry, index) => ({ ...entry, ...module.reach(index) }));
  if (options.function !== undefined) {
    const roots = chosenFunctions(module, options.function).map(({ id }) => id);
    declarations = reachedFrom(declarations, roots);
    entryPoints = entryPoints.filter(({ functions }) => functions.some((id) => roots.includes(id)));
  }
  const shown = declarations.filter(({ kind }) => options.all || kind === "function" || kind === "variable");
  if (options.json) {
    write(jsonText({ entryPoints, declarations }));
  } else if (options.dot) {
    write(dependenciesDot(shown));
  } else {
    const listed = entryPoints.flatMap(({ declared }) => declared);
    const reference = references(module, [...module.declarations().map(({ id }) => id), ...listed]);
    const quote = (instruction: number) => `    ${quotedInstruction(module, instruction)}`;
    print([
      ...entryPoints.flatMap((entry) => entryPointLines(entry, reference, options.accesses ? quote : undefined)),
      ...declarationLines(shown, reference),
    ]);
  }
}

export function addDeps(program: Command): void {
  program
    .command("deps")
    .description("show what each entry point and declaration depends on")
    .argument("<file>")
    .option("--function <name>", "only what this function depends on, and the entry points that reach it")
    .option("--all", "show types and constants too")
    .option("--accesses", "show each instruction that reads or writes a variable")
    .option("--json", "print JSON")
    .addOption(new Option("--dot", "print a Graphviz graph").conflicts("json"))
    .action((file: string, options: Options) => withModule(file, (module) => show(module, options)));
}
