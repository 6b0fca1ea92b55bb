import { type Command, Option } from "commander";
import type { FunctionSummary, Module, PlacementRule, Value } from "spirv-inspector";
import { withModule } from "../files.ts";
import { print, write } from "../output.ts";
import { chosenFunctions, functionHeading, references } from "../selection.ts";
import { counted, jsonText, table } from "../terminal.ts";

interface Options {
  json?: boolean;
  rule: PlacementRule;
  placement?: string[];
  function?: string;
}

function valueLines(module: Module, summary: FunctionSummary, values: Value[]): string[] {
  const reference = references(
    module,
    values.flatMap(({ block, hoistTo }) => [block, hoistTo ?? block]),
  );
  const rows = values.map(({ label, block, uses, placement, hoistTo, reason }) => [
    `%${label}`,
    `in ${reference(block)}`,
    counted(uses, "use"),
    hoistTo === undefined ? placement : `hoisted to ${reference(hoistTo)}`,
    reason,
  ]);
  const hoisted = values.filter(({ placement }) => placement === "hoisted").length;
  return [functionHeading(summary, `${counted(values.length, "value")}, ${hoisted} hoisted`), ...table(rows), ""];
}

function show(module: Module, { json, rule, placement, function: wanted }: Options): void {
  const functions = chosenFunctions(module, wanted).map((summary) => ({
    ...summary,
    values: module.values(summary.id, { rule }).filter((value) => placement?.includes(value.placement) ?? true),
  }));
  if (json) write(jsonText({ rule, functions }));
  else print(functions.flatMap((summary) => valueLines(module, summary, summary.values)).slice(0, -1));
}

export function addValues(program: Command): void {
  const placements = ["variable", "unused", "rebuilt", "hoisted", "inline", "let"];
  program
    .command("values")
    .description("show where each value goes in structured code, and why")
    .argument("<file>")
    .option("--function <name>", "only this function")
    .addOption(new Option("--rule <rule>", "the placement rule").choices(["minimal", "tint"]).default("minimal"))
    .addOption(new Option("--placement <placement...>", "only values placed so").choices(placements))
    .option("--json", "print JSON")
    .action((file: string, options: Options) => withModule(file, (module) => show(module, options)));
}
