import type { Command } from "commander";
import { type Diagnostic, type Module, SpirvError } from "spirv-inspector";
import { exitStatus, Failure } from "../failure.ts";
import { withModule } from "../files.ts";
import { placeOf, quotedInstruction } from "../location.ts";
import { counted, inert, jsonText, paint, print } from "../terminal.ts";

function diagnosticLines(file: string, module: Module, diagnostic: Diagnostic): string[] {
  const { severity, code, message, instruction, fix } = diagnostic;
  const level = paint(["bold", severity === "error" ? "red" : "yellow"], severity);
  return [
    `${placeOf(file, module, instruction)}: ${level}: ${inert(message)} ${paint("dim", `[${code}]`)}`,
    ...(instruction === undefined ? [] : [quotedInstruction(module, instruction)]),
    ...(fix ? [`    repaired by: spirv-inspector opt --${fix}`] : []),
  ];
}

/** A file that does not load is one more problem, and the other files are still checked. */
async function checkFile(file: string, isQuiet: boolean): Promise<Diagnostic[]> {
  try {
    return await withModule(file, (module) => {
      const diagnostics = module.diagnostics();
      if (!isQuiet) print(diagnostics.flatMap((diagnostic) => diagnosticLines(file, module, diagnostic)));
      return diagnostics;
    });
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    error.report();
    const code = error.cause instanceof SpirvError ? error.cause.code : "unreadable";
    return [{ severity: "error", code, message: error.message, ids: [] }];
  }
}

async function check(files: string[], { json = false }): Promise<void> {
  const results = [];
  for (const file of files) results.push({ file, diagnostics: await checkFile(file, json) });
  const all = results.flatMap(({ diagnostics }) => diagnostics);
  const errors = all.filter(({ severity }) => severity === "error").length;
  if (errors > 0) process.exitCode = exitStatus.failed;
  const tally =
    all.length > 0 ? `${counted(errors, "error")} and ${counted(all.length - errors, "warning")}` : "No problems";
  process.stdout.write(json ? jsonText({ files: results }) : `${tally} in ${counted(files.length, "file")}.\n`);
}

export function addCheck(program: Command): void {
  program
    .command("check")
    .description("report every problem found, and exit 1 if any is an error (not all that spirv-val checks)")
    .argument("<file...>")
    .option("--json", "print JSON")
    .action(check);
}
