// The text that the reflect command prints.
import type {
  LinkedStages,
  LinkPlace,
  Reflected,
  ReflectedEntryPoint,
  Reflection,
  StageVariable,
  StaticCost,
} from "spirv-inspector";
import {
  blockSizeText,
  blocksOf,
  bySlot,
  byteRows,
  costColumns,
  countedType,
  defaultText,
  descriptorNotes,
  incompleteCosts,
  incompleteInterface,
  locationText,
  slotText,
  strideText,
  type TitledBlock,
  usageOf,
  variableNotes,
  variableUsage,
} from "../reflect-text.ts";
import { counted, inert, paint, table } from "./terminal.ts";

const reference = ({ label }: Pick<Reflected, "label">) => `%${label}`;

/** A table with its headings, or nothing if it has no rows. */
function headed(headings: string[], rows: string[][]): string[] {
  if (rows.length === 0) return [];
  const isFilled = headings.map((_, column) => rows.some((row) => row[column]));
  const shown = headings.map((heading, column) => (isFilled[column] ? heading : ""));
  const [first = "", ...rest] = table([shown, ...rows.map((row) => row.map(inert))]);
  return [paint("dim", first), ...rest];
}

const section = (title: string, lines: string[]) =>
  lines.length > 0 ? [paint("bold", inert(title)), ...lines, ""] : [];

function blockLines({ block, kind, isFollowed }: TitledBlock, entryPoint?: number): string[] {
  const rows = byteRows(block).map(({ depth, offset, size, member, name }) => [
    String(offset ?? "?"),
    String(size ?? ""),
    `${"  ".repeat(depth)}${member ? name : "(padding)"}`,
    member?.type ?? "",
    member && isFollowed ? usageOf(member, entryPoint) : "",
    member ? strideText(member) : "",
  ]);
  const title = `${reference(block)}: ${kind}, ${blockSizeText(block)}`;
  return section(title, headed(["offset", "size", "member", "type", "use", "layout"], rows));
}

function entryPointLines({ resources }: Reflection, entry: ReflectedEntryPoint): string[] {
  const row = (direction: string, facesHost: boolean) => (variable: StageVariable) => [
    direction,
    locationText(variable),
    `${reference(variable)}${variable.path}`,
    variable.type,
    variableUsage(variable),
    variableNotes(variable, facesHost).join(", "),
  ];
  const variables = [
    ...entry.inputs.map(row("in", entry.model === "Vertex")),
    ...entry.outputs.map(row("out", entry.model === "Fragment")),
  ];
  const labels = new Map(resources.map((resource) => [resource.id, reference(resource)]));
  const { workgroupSize, workgroupSizeSpecIds = [], sharedMemory } = entry;
  const setBy = workgroupSizeSpecIds.map(({ axis, specId }) => `${"xyz"[axis]} is SpecId ${specId}`).join(", ");
  const shared = sharedMemory.variables.map(reference).join(" ");
  const facts = [
    ["workgroup size:", workgroupSize ? `${workgroupSize.join(" x ")}${setBy && ` (${setBy})`}` : ""],
    ["shared memory:", shared && `${sharedMemory.size ?? "?"} bytes in ${shared}`],
    ["descriptors:", entry.uses.flatMap((id) => labels.get(id) ?? []).join(" ")],
    ...entry.samplings.map(({ image, sampler }) => ["samples:", `${labels.get(image)} with ${labels.get(sampler)}`]),
  ];
  return [
    paint("bold", inert(`${entry.model} entry point ${JSON.stringify(entry.name)}`)),
    ...table(facts.filter(([, value]) => value).map((fact) => fact.map(inert))),
    ...headed(["", "location", "variable", "type", "use", "notes"], variables),
    "",
  ];
}

function costLines({ costs, entryPoints }: Reflection, chosen: number[], byLine: boolean): string[] {
  const reached = new Set(chosen.flatMap((index) => entryPoints[index]?.functions ?? []));
  const isShown = (id: number) => chosen.length === entryPoints.length || reached.has(id);
  const cells = (cost: StaticCost) => costColumns.map(([key]) => String(cost[key]));
  const headings = costColumns.map(([, title]) => title.toLowerCase());
  const totals = chosen.flatMap((index) => {
    const [entry, cost] = [entryPoints[index], costs.entryPoints[index]];
    return entry && cost && entry.functions.length > 1
      ? [[`all of ${JSON.stringify(entry.name)}`, ...cells(cost)]]
      : [];
  });
  const functions = costs.functions.filter(({ id }) => isShown(id)).map((cost) => [reference(cost), ...cells(cost)]);
  const lines = costs.lines
    .filter((cost) => byLine && isShown(cost.function))
    .map((cost) => [`${costs.files[cost.file]}:${cost.line}`, ...cells(cost), cost.text.trim()]);
  return section("Cost, counted statically", [
    ...headed(["function", ...headings], [...functions, ...totals]),
    ...(lines.length > 0 ? ["", ...headed(["line", ...headings, "source"], lines)] : []),
    ...(byLine && costs.lines.length === 0 ? ["  The module has no line information."] : []),
    ...(costs.complete ? [] : [`  ${incompleteCosts}`]),
  ]);
}

/** `chosen` has the indexes of the entry points to show. If it is one, the uses are its own. */
export function reflectionLines(reflection: Reflection, chosen: number[], byLine: boolean): string[] {
  const only = chosen.length === 1 ? chosen[0] : undefined;
  const entries = chosen.flatMap((index) => reflection.entryPoints[index] ?? []);
  const named = new Set(entries.flatMap(({ uses }) => uses));
  const descriptors = bySlot(reflection.resources).map((resource) => [
    slotText(resource),
    reference(resource),
    countedType(resource),
    usageOf(resource, only) === "unused" && named.has(resource.id) ? "named" : usageOf(resource, only),
    descriptorNotes(resource).join(", "),
  ]);
  const constants = reflection.specializationConstants.map((constant) => [
    String(constant.specId),
    reference(constant),
    constant.type,
    defaultText(constant),
  ]);
  return [
    ...entries.flatMap((entry) => entryPointLines(reflection, entry)),
    ...(reflection.entryPoints.length === 0 ? ["The module has no entry point, so nothing counts as used.", ""] : []),
    ...section("Descriptors", headed(["set, binding", "variable", "type", "use", "notes"], descriptors)),
    ...blocksOf(reflection).flatMap((block) => blockLines(block, only)),
    ...section("Specialization constants", headed(["id", "constant", "type", "default"], constants)),
    ...costLines(reflection, chosen, byLine),
    ...(reflection.complete ? [] : [incompleteInterface, ""]),
  ];
}

export function linkLines({ problems, stages, layout }: LinkedStages, place: (at: LinkPlace) => string): string[] {
  const bindings = layout.bindings.map((binding) => [
    `${binding.set}, ${binding.binding}`,
    countedType(binding),
    binding.stages.join(", "),
    [...new Set(binding.variables.map(({ name }) => name))].join(", "),
  ]);
  const ranges = layout.pushConstantRanges.map(({ offset, size, stages: models }) => [
    "push constants",
    `${size} bytes at ${offset}`,
    models.join(", "),
  ]);
  const errors = problems.filter(({ severity }) => severity === "error").length;
  const tally = `${counted(errors, "error")} and ${counted(problems.length - errors, "warning")}`;
  return [
    ...section("Pipeline layout", headed(["set, binding", "type", "stages", "variables"], [...bindings, ...ranges])),
    ...problems.flatMap(({ severity, code, message, places: [first, ...others] }) => {
      const level = paint(["bold", severity === "error" ? "red" : "yellow"], severity);
      return [
        `${first ? `${place(first)}: ` : ""}${level}: ${inert(message)} ${paint("dim", `[${code}]`)}`,
        ...others.map((other) => paint("dim", `    see also ${place(other)}`)),
      ];
    }),
    `${problems.length > 0 ? tally : "No problems"} in ${stages.map(({ model }) => model).join(" -> ")}.`,
  ];
}
