#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { version } from "../../package.json";
import { addAs } from "./commands/as.ts";
import { addBlocks } from "./commands/blocks.ts";
import { addCheck } from "./commands/check.ts";
import { addDeps } from "./commands/deps.ts";
import { addDis } from "./commands/dis.ts";
import { addOpen } from "./commands/open.ts";
import { addOpt } from "./commands/opt.ts";
import { addValues } from "./commands/values.ts";
import { addWgsl } from "./commands/wgsl.ts";
import { exitStatus, Failure } from "./failure.ts";

// A reader such as `head` may close the pipe early, which is no fault.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") new Failure("spirv-inspector", error.message).report();
    process.exit();
  });
}

const program = new Command("spirv-inspector")
  .description("Understand a SPIR-V module. A file may be binary, assembly or a dumped array; - is standard input.")
  .version(version)
  .showHelpAfterError("(--help shows the usage)")
  .exitOverride();
for (const add of [addOpen, addDis, addAs, addDeps, addBlocks, addValues, addCheck, addOpt, addWgsl])
  await add(program);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : exitStatus.wrongCall;
  else if (error instanceof Failure) error.report();
  else throw error;
}
