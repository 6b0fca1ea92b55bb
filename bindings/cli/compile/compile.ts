// Runs the user's own compiler on a shader's source.
import { execFile } from "node:child_process";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import type { ShaderSource } from "../../shader-source.ts";
import { Failure } from "../failure.ts";
import { write } from "../output.ts";
import { inertLines } from "../terminal.ts";
import { argumentsFor, compilers, type Job, whereToGet } from "./compilers.ts";

/** A source that the compiler refused. */
class CompileFailure extends Failure {
  readonly #log: string;

  constructor(path: string, program: string, log: string) {
    super(path, `${program} could not compile it.`);
    this.#log = log;
  }

  override get explanation(): string {
    return this.#log || this.message;
  }
}

interface Outcome {
  /** A name such as ENOENT if the program did not start, and otherwise the status of one that failed. */
  code?: string | number | null;
  stdout: string;
  stderr: string;
}

async function runFirstInstalled(job: Job): Promise<Uint8Array> {
  for (const compiler of compilers[job.language]) {
    const { code, stdout, stderr }: Outcome = await promisify(execFile)(
      compiler.program,
      argumentsFor(compiler, job),
    ).catch((error) => error);
    if (code === "ENOENT") continue;
    // glslang starts by printing the file's name.
    const log = `${stdout}\n${stderr}`.split(/\r?\n/).filter((line) => line.trim() !== "" && line !== job.path);
    if (log.length > 0) write(`${inertLines(log.join("\n"))}\n`, process.stderr);
    const binary = code === undefined && (await readFile(job.output).catch(() => undefined));
    if (!binary) throw new CompileFailure(job.path, compiler.program, log.join("\n"));
    return binary;
  }
  throw new Failure(
    job.path,
    `This is ${job.language} source, and no compiler for it is on PATH. ${whereToGet[job.language]}.`,
  );
}

/** The compiler's warnings and errors go to standard error. */
export async function compile(path: string, source: ShaderSource, flags: string[]): Promise<Uint8Array> {
  const folder = await mkdtemp(join(tmpdir(), "spirv-inspector-"));
  // A compiler would take a name that starts with a dash for a flag.
  const job = { ...source, path: path.replace(/^-/, "./-"), output: join(folder, "module.spv"), flags };
  return runFirstInstalled(job).finally(() => rm(folder, { recursive: true }));
}
