import type { Command } from "commander";
import { withModule } from "../files.ts";
import { streamNamed, writeOutput } from "../output.ts";
import { inertLines, paint } from "../terminal.ts";

const tokenStyles = ["green", "dim", "cyan", "bold"] as const;
const tokens = /("(?:[^"\\]|\\[\s\S])*")|(;.*)|(%\w+)|(\bOp[A-Z]\w*)/g;

function forTerminal(assembly: string): string {
  return inertLines(assembly).replace(tokens, (token, ...groups) =>
    paint(tokenStyles[groups.findIndex((group) => group !== undefined)] ?? "reset", token),
  );
}

export function addDis(program: Command): void {
  program
    .command("dis")
    .description("print a module as assembly, as spirv-dis does")
    .argument("<file>")
    .option("--raw-id", "show ids as numbers, not names")
    .option("-o, --output <file>", "where to write", "-")
    .action((file: string, options: { rawId?: boolean; output: string }) =>
      withModule(file, (module) => {
        const assembly = module.disassemble({ rawIds: options.rawId });
        // A pipe or a file gets the module's strings exactly, so that the text assembles to the same words.
        const isForTerminal = streamNamed(options.output)?.isTTY;
        return writeOutput(options.output, isForTerminal ? forTerminal(assembly) : assembly);
      }),
    );
}
