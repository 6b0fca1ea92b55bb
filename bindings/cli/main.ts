#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { version } from "../../package.json";
import { addAs } from "./commands/as.ts";
import { addBlocks } from "./commands/blocks.ts";
import { addCheck } from "./commands/check.ts";
import { addDeps } from "./commands/deps.ts";
import { addDiff } from "./commands/diff.ts";
import { addDis } from "./commands/dis.ts";
import { addOpen } from "./commands/open.ts";
import { addOpt } from "./commands/opt.ts";
import { addReflect } from "./commands/reflect.ts";
import { addRun } from "./commands/run.ts";
import { addValues } from "./commands/values.ts";
import { addWgsl } from "./commands/wgsl.ts";
import { exitStatus, Failure } from "./failure.ts";
import { watchStandardStreams, write } from "./output.ts";

watchStandardStreams();

const program = new Command("spirv-inspector")
  .description("Understand a SPIR-V module. A file may be binary, assembly or a dumped array; - is standard input.")
  .version(version)
  .showHelpAfterError("(--help shows the usage)")
  .configureOutput({ writeOut: write })
  .exitOverride();
for (const add of [
  addOpen,
  addDis,
  addAs,
  addDeps,
  addBlocks,
  addValues,
  addCheck,
  addDiff,
  addReflect,
  addOpt,
  addRun,
  addWgsl,
])
  await add(program);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode ||= error.exitCode === 0 ? 0 : exitStatus.wrongCall;
  else if (error instanceof Failure) error.report();
  else throw error;
}
