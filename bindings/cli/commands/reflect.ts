import { type Command, Option } from "commander";
import {
  type HostLanguage,
  hostDeclaration,
  type LinkedStages,
  type LinkPlace,
  linkStages,
  type Reflection,
  SpirvError,
} from "spirv-inspector";
import { blocksOf } from "../../reflect-text.ts";
import { displayName, exitStatus, Failure, wrongCall } from "../failure.ts";
import { withModule } from "../files.ts";
import { placeOf } from "../location.ts";
import { print, write } from "../output.ts";
import { linkLines, reflectionLines } from "../reflect-report.ts";
import { inert, jsonText, paint } from "../terminal.ts";

interface Options {
  json?: boolean;
  lines?: boolean;
  entryPoint?: string[];
  declare?: HostLanguage;
}

interface Input {
  file: string;
  reflection: Reflection;
  place(instruction: number): string;
}

/** All the modules stay open until `use` is done, so that a problem can name its line. */
function withInputs(files: string[], use: (inputs: Input[]) => void, inputs: Input[] = []): Promise<void> | void {
  const file = files[inputs.length];
  if (file === undefined) return use(inputs);
  return withModule(file, (module) => {
    const place = (instruction: number) => placeOf(file, module, instruction);
    return withInputs(files, use, [...inputs, { file, reflection: module.reflect(), place }]);
  });
}

/** The indexes of each file's entry points that `--entry-point` names. A file with only one always keeps it. */
function chosenEntryPoints(inputs: Input[], names: string[] | undefined): number[][] {
  const known = inputs.flatMap(({ reflection }) => reflection.entryPoints.map(({ name }) => name));
  const unknown = names?.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw wrongCall(`No entry point is called "${unknown}". There are: ${known.slice(0, 8).join(", ") || "none"}`);
  }
  return inputs.map(({ reflection: { entryPoints } }) =>
    entryPoints.flatMap(({ name }, index) =>
      !names || entryPoints.length === 1 || names.includes(name) ? [index] : [],
    ),
  );
}

/** Its `stage` indexes are those of the files. */
function link(inputs: Input[], chosen: number[][]): LinkedStages {
  const stages = inputs.map(({ file, reflection }, at) => {
    const wanted = chosen[at] ?? [];
    if (wanted.length === 0) throw new Failure(displayName(file), "It has no entry point to link.");
    return { module: reflection, entryPoint: wanted };
  });
  return linkStages(stages);
}

function declare({ file, reflection }: Input, language: HostLanguage): void {
  const structs = new Map(blocksOf(reflection).map(({ block }) => [block.struct?.id, block.struct]));
  try {
    write(
      hostDeclaration(
        [...structs.values()].filter((struct) => struct !== undefined),
        language,
      ),
    );
  } catch (error) {
    throw error instanceof SpirvError ? new Failure(displayName(file), error.message) : error;
  }
}

function show(inputs: Input[], options: Options): void {
  const chosen = chosenEntryPoints(inputs, options.entryPoint);
  const isPipeline = inputs.length > 1 || (options.entryPoint?.length ?? 0) > 1;
  const linked = isPipeline ? link(inputs, chosen) : undefined;
  if (linked?.problems.some(({ severity }) => severity === "error")) process.exitCode = exitStatus.failed;
  if (options.json) {
    const files = inputs.map(({ file, reflection }) => ({ file, ...reflection }));
    write(jsonText(linked ? { files, ...linked } : inputs[0]?.reflection));
    return;
  }
  for (const [at, { file, reflection }] of inputs.entries()) {
    if (inputs.length > 1) print([paint(["bold", "underline"], inert(displayName(file))), ""]);
    print(reflectionLines(reflection, chosen[at] ?? [], options.lines ?? false));
  }
  const place = ({ stage, instruction }: LinkPlace) => inputs[stage]?.place(instruction) ?? "";
  if (linked) print(linkLines(linked, place));
}

export function addReflect(program: Command): void {
  program
    .command("reflect")
    .description("show how to bind a shader and what it costs; with several files, exit 1 if the stages do not fit")
    .argument("<file...>")
    .option("--entry-point <name>", "only this one; repeat it to link several", (name, names: string[] = []) => [
      ...names,
      name,
    ])
    .option("--lines", "show the cost of each source line too")
    .option("--json", "print JSON")
    .addOption(
      new Option("--declare <language>", "print the buffers of one file as declarations")
        .choices(["cpp", "rust", "typescript"])
        .conflicts(["json", "lines", "entryPoint"]),
    )
    .action((files: string[], options: Options) => {
      const language = options.declare;
      if (language && files.length > 1) throw wrongCall("--declare takes one file.");
      return withInputs(files, (inputs) =>
        language && inputs[0] ? declare(inputs[0], language) : show(inputs, options),
      );
    });
}
