import type { Command } from "commander";
import { type Diagnostic, SpirvError, type ValidationOptions } from "spirv-inspector";
import { diagnosticLines } from "../excerpt.ts";
import { exitStatus, Failure } from "../failure.ts";
import { withModule } from "../files.ts";
import { print, write } from "../output.ts";
import { counted, jsonText } from "../terminal.ts";
import { addValidationFlags, chosenRules } from "../validation-flags.ts";

/** A file that does not load is one more problem, and the other files are still checked. */
async function checkFile(file: string, rules: ValidationOptions, isQuiet: boolean): Promise<Diagnostic[]> {
  try {
    return await withModule(file, (module) => {
      const diagnostics = module.diagnostics(rules);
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

async function check(files: string[], { json = false, ...flags }): Promise<void> {
  const rules = chosenRules(flags);
  const results = [];
  for (const file of files) results.push({ file, diagnostics: await checkFile(file, rules, json) });
  const all = results.flatMap(({ diagnostics }) => diagnostics);
  const errors = all.filter(({ severity }) => severity === "error").length;
  if (errors > 0) process.exitCode = exitStatus.failed;
  const tally =
    all.length > 0 ? `${counted(errors, "error")} and ${counted(all.length - errors, "warning")}` : "No problems";
  write(json ? jsonText({ files: results }) : `${tally} in ${counted(files.length, "file")}.\n`);
}

export function addCheck(program: Command): void {
  const command = program
    .command("check")
    .description("report every problem found, and exit 1 if any is an error")
    .argument("<file...>")
    .option("--json", "print JSON")
    .action(check);
  addValidationFlags(command);
}
