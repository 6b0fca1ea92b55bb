import { type Command, Option } from "commander";
import type { Block, ControlFlow, FunctionSummary, Module } from "spirv-inspector";
import { blocksDot } from "../../dot.ts";
import { withModule } from "../files.ts";
import { print, write } from "../output.ts";
import { chosenFunctions, functionHeading } from "../selection.ts";
import { counted, jsonText, paint } from "../terminal.ts";

interface Options {
  json?: boolean;
  dot?: boolean;
  function?: string;
}

type FunctionFlow = FunctionSummary & ControlFlow & { blocks: Block[] };

/** Deeper nesting is not indented further, or the text would grow with the square of the depth. */
const deepestIndent = 32;

function flowLines(flow: FunctionFlow): string[] {
  const byId = new Map(flow.blocks.map((block) => [block.id, block]));
  const reference = (id: number) => `%${byId.get(id)?.label ?? id}`;
  const kinds = new Map(flow.edges.map(({ from, to, kind }) => [`${from} ${to}`, kind]));
  const indent = (depth: number) => "| ".repeat(Math.min(depth, deepestIndent));
  const margin = String(flow.blockOrder.length).length + 2;

  const headings = new Map<number, string[]>();
  for (const { kind, begin, end, depth } of flow.constructs.slice(1)) {
    const heading = `${" ".repeat(margin)}  ${indent(depth - 1)}${paint("cyan", `${kind}, until ${reference(end)}`)}`;
    headings.set(begin, [...(headings.get(begin) ?? []), heading]);
  }
  const describe = ({ id, targets, terminator, dominator, reachable }: Block) => {
    const exits = targets.map(({ block, when }) => {
      const kind = kinds.get(`${id} ${block}`) ?? "forward";
      return `${when ? `${when}: ` : ""}${reference(block)}${kind === "forward" ? "" : ` (${kind})`}`;
    });
    const note = reachable ? dominator && `dominator ${reference(dominator)}` : "unreachable";
    const ending = exits.length > 0 ? `-> ${exits.join("; ")}` : (terminator ?? "no terminator");
    return `${reference(id)} ${ending}${note ? paint("dim", `  [${note}]`) : ""}`;
  };
  const row = (block: Block) => {
    const depth = flow.constructs[block.construct ?? 0]?.depth ?? 0;
    return `${String(block.position ?? "-").padStart(margin)}  ${indent(depth)}${describe(block)}`;
  };

  const ordered = flow.blocks.toSorted((a, b) => (a.position ?? flow.blockCount) - (b.position ?? flow.blockCount));
  const isInOrder = flow.blocks
    .filter((block) => block.position !== undefined)
    .every((block, at) => block.position === at);
  const detail = `${counted(flow.blockCount, "block")}${isInOrder ? "" : ", in another order in the file"}`;
  return [
    functionHeading(flow, detail),
    ...ordered.flatMap((block) => [...(headings.get(block.id) ?? []), row(block)]),
    "",
  ];
}

function show(module: Module, options: Options): void {
  const flows = chosenFunctions(module, options.function).map((summary) => ({
    ...summary,
    ...module.controlFlow(summary.id),
    blocks: module.blocks(summary.id),
  }));
  if (options.json) write(jsonText({ functions: flows }));
  else if (options.dot) write(flows.map((flow) => blocksDot(flow.label, flow, flow.blocks)).join(""));
  else print(flows.flatMap(flowLines).slice(0, -1));
}

export function addBlocks(program: Command): void {
  program
    .command("blocks")
    .description("show blocks in structured order, with constructs and edge kinds")
    .argument("<file>")
    .option("--function <name>", "only this function")
    .option("--json", "print JSON")
    .addOption(new Option("--dot", "print a Graphviz graph for each function").conflicts("json"))
    .action((file: string, options: Options) => withModule(file, (module) => show(module, options)));
}
