import type { Command } from "commander";
import { withModule } from "../files.ts";
import { writeOutput } from "../output.ts";

export function addAs(program: Command): void {
  program
    .command("as")
    .description("write assembly, or any other form, as a binary module")
    .argument("<file>")
    .requiredOption("-o, --output <file>", "where to write")
    .action((file: string, options: { output: string }) =>
      withModule(file, (module) => writeOutput(options.output, module.toBinary())),
    );
}
