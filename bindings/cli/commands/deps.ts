import { type Command, Option } from "commander";
import type { Declaration, EntryPoint, Module, Reach, Resource } from "spirv-inspector";
import { dependenciesDot } from "../../dot.ts";
import { withModule } from "../files.ts";
import { chosenFunctions, references } from "../selection.ts";
import { inert, jsonText, paint, print, table } from "../terminal.ts";

interface Options {
  json?: boolean;
  dot?: boolean;
  all?: boolean;
  function?: string;
}

type Reference = (id: number) => string;

function reachedFrom(declarations: Declaration[], roots: number[]): Declaration[] {
  const byId = new Map(declarations.map((declaration) => [declaration.id, declaration]));
  const reached = new Set(roots);
  for (const id of reached) {
    for (const dependency of byId.get(id)?.dependencies ?? []) reached.add(dependency);
  }
  return declarations.filter(({ id }) => reached.has(id));
}

function resourceRow(resource: Resource, reference: Reference): string[] {
  const { set, binding, location, builtIn, read, written } = resource;
  const slot = Object.entries({ set, binding, location }).filter(([, value]) => value !== undefined);
  return [
    reference(resource.id),
    resource.storageClass,
    builtIn ?? slot.flat().join(" "),
    [read && "read", written && "written"].filter(Boolean).join(", ") || "named",
    (resource.writePath ?? resource.path).slice(0, -1).map(reference).join(" -> "),
  ];
}

function entryPointLines(entry: EntryPoint & Reach, reference: Reference): string[] {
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
    ...table(
      entry.resources.map((resource) => resourceRow(resource, reference)),
      "    ",
    ),
    ...(entry.complete ? [] : ["  The module has words that the grammar does not explain, so this may be incomplete."]),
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
    process.stdout.write(jsonText({ entryPoints, declarations }));
  } else if (options.dot) {
    process.stdout.write(dependenciesDot(shown));
  } else {
    const listed = entryPoints.flatMap(({ declared }) => declared);
    const reference = references(module, [...module.declarations().map(({ id }) => id), ...listed]);
    print([
      ...entryPoints.flatMap((entry) => entryPointLines(entry, reference)),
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
    .option("--json", "print JSON")
    .addOption(new Option("--dot", "print a Graphviz graph").conflicts("json"))
    .action((file: string, options: Options) => withModule(file, (module) => show(module, options)));
}
