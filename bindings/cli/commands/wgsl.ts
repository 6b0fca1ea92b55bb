import type { Command } from "commander";
import { exitStatus } from "../failure.ts";
import { withModule, writeOutput } from "../files.ts";
import { placeOf, quotedInstruction } from "../location.ts";
import { inert, jsonText, paint } from "../terminal.ts";

export function addWgsl(program: Command): void {
  program
    .command("wgsl")
    .description("print WGSL, and exit 1 with a list of anything that WGSL cannot express")
    .argument("<file>")
    .option("-o, --output <file>", "where to write", "-")
    .option("--f16", "keep 16-bit floats, which needs the shader-f16 feature")
    .option("--json", "print the code with its bindings and notes for the host, as JSON")
    .action((file: string, options: { output: string; json?: boolean; f16?: boolean }) =>
      withModule(file, async (module) => {
        const wgsl = module.toWgsl({ f16: options.f16 });
        const isComplete = wgsl.unsupported.length === 0;
        if (!isComplete) process.exitCode = exitStatus.failed;
        // An incomplete program is worth reading, but must not replace a working one.
        if (isComplete || options.json || options.output === "-") {
          await writeOutput(options.output, options.json ? jsonText(wgsl) : wgsl.code);
        }
        const level = paint(["bold", "red"], "unsupported", process.stderr);
        const lines = wgsl.unsupported.flatMap(({ instruction, reason }) => [
          `${placeOf(file, module, instruction)}: ${level}: ${inert(reason)}\n`,
          `${quotedInstruction(module, instruction, process.stderr)}\n`,
        ]);
        const notes = options.json ? [] : wgsl.hostNotes.map(({ message }) => `note: ${inert(message)}\n`);
        process.stderr.write([...notes, ...lines].join(""));
      }),
    );
}
