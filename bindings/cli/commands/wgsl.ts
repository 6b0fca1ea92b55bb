import { type Command, InvalidArgumentError } from "commander";
import type { Module, Wgsl, WgslOptions, WgslUnsupported } from "spirv-inspector";
import { exitStatus, wrongCall } from "../failure.ts";
import { withModule } from "../files.ts";
import { placeOf, quotedInstruction } from "../location.ts";
import { streamNamed, write, writeOutput } from "../output.ts";
import { counted, inert, jsonText, paint } from "../terminal.ts";

type Pair = [key: string, value: string];

interface Flags {
  output: string;
  json?: boolean;
  f16?: boolean;
  features?: string[];
  specialization?: Pair[];
  imageFormats?: Pair[];
}

const features = [
  ...["shader-f16", "subgroups", "clip-distances", "dual-source-blending", "primitive-index"],
  ...["texture-formats-tier1", "texture-formats-tier2", "bgra8unorm-storage"],
];
const mostLinesShown = 8;

/** A flag that takes a list, with commas or by being repeated. */
const listOf =
  <Item>(read: (text: string) => Item) =>
  (text: string, earlier: Item[] = []) => [...earlier, ...text.split(",").map((item) => read(item.trim()))];

function feature(name: string): string {
  if (features.includes(name)) return name;
  throw new InvalidArgumentError(`The features are ${features.join(", ")}.`);
}

function pair(text: string): Pair {
  const [, key, value] = /^(.+)=(.+)$/.exec(text) ?? [];
  if (key === undefined || value === undefined) throw new InvalidArgumentError('Each needs a "=".');
  return [key, value];
}

function constant([specId, text]: Pair): [string, number | boolean] {
  const value = text === "true" || text === "false" ? text === "true" : Number(text);
  if (/^\d+$/.test(specId) && !Number.isNaN(value)) return [specId, value];
  throw wrongCall(`"${specId}=${text}" is not a SpecId with a number, true or false.`);
}

function optionsFor(module: Module, flags: Flags): WgslOptions {
  const format = ([name, value]: Pair) => {
    const id = module.idOf(name.replace(/^%/, ""));
    if (id === undefined) throw wrongCall(`No variable is called "${name}".`);
    return [id, value];
  };
  return {
    f16: flags.f16,
    features: flags.features,
    specialization: Object.fromEntries(flags.specialization?.map(constant) ?? []),
    imageFormats: Object.fromEntries(flags.imageFormats?.map(format) ?? []),
  };
}

function causeLines(file: string, module: Module, { instruction, reason, count, source }: WgslUnsupported): string[] {
  const level = paint(["bold", "red"], "unsupported", process.stderr);
  const tally = count > 1 ? ` (${counted(count, "instruction")})` : "";
  const lines = [
    `${placeOf(file, module, instruction)}: ${level}: ${inert(reason)}${tally}`,
    ...(instruction < module.instructionCount ? [quotedInstruction(module, instruction, process.stderr)] : []),
  ];
  if (!source) return lines;
  const shown =
    source.lines.slice(0, mostLinesShown).join(", ") + (source.lines.length > mostLinesShown ? ", ..." : "");
  return [
    ...lines,
    `    from ${inert(source.file || "the source")}, line${source.lines.length > 1 ? "s" : ""} ${shown}`,
  ];
}

/** One pipeline's constants may be given to each of its stages, so an unknown one is no error. */
const unknownConstants = ({ specializationConstants }: Wgsl, given: Pair[] = []) =>
  given
    .filter(([key]) => !specializationConstants.some(({ specId }) => specId === Number(key)))
    .map(([key]) => `warning: The text has no constant with SpecId ${key}.`);

export function addWgsl(program: Command): void {
  program
    .command("wgsl")
    .description("print WGSL, and exit 1 with a list of anything that WGSL cannot express")
    .argument("<file>")
    .option("-o, --output <file>", "where to write", "-")
    .option("--f16", "keep 16-bit floats, which needs the shader-f16 feature")
    .option("--features <names>", `use these features of the device: ${features.join(", ")}`, listOf(feature))
    .option("--specialization <id=value>", "fix specialization constants, as in 0=64,1=true", listOf(pair))
    .option("--image-formats <name=format>", "give storage images a format, as in result=rgba8unorm", listOf(pair))
    .option("--json", "print the code with its bindings and notes for the host, as JSON")
    .action((file: string, flags: Flags) =>
      withModule(file, async (module) => {
        const wgsl = module.toWgsl(optionsFor(module, flags));
        const isComplete = wgsl.unsupported.length === 0;
        if (!isComplete) process.exitCode = exitStatus.failed;
        // An incomplete program is worth reading, but must not replace a working one.
        if (isComplete || flags.json || streamNamed(flags.output)) {
          await writeOutput(flags.output, flags.json ? jsonText(wgsl) : wgsl.code);
        }
        const lines = [
          ...unknownConstants(wgsl, flags.specialization),
          ...(flags.json ? [] : wgsl.hostNotes.map(({ message }) => `note: ${inert(message)}`)),
          ...wgsl.unsupported.flatMap((cause) => causeLines(file, module, cause)),
        ];
        write(lines.map((line) => `${line}\n`).join(""), process.stderr);
      }),
    );
}
