// Runs the Khronos tools that results are checked against.
import { spawnSync } from "node:child_process";
import { join } from "node:path";

export const referenceTool = (name) => join(process.env.SPIRV_REFERENCE, "bin", name);

/** Runs a tool with `input` on standard input, and gives `{ ok, signal, stdout, stderr }`; `stdout` is a Buffer. */
export function reference(name, args, input) {
  const { status, signal, stdout, stderr, error } = spawnSync(referenceTool(name), args, { input, maxBuffer: 1 << 30 });
  if (error && error.code !== "EPIPE") throw error;
  return { ok: status === 0, signal, stdout, stderr: stderr.toString() };
}

/** What spirv-val finds wrong with a module, under the corpus's options; empty if it is valid. */
export function validationError(bytes) {
  const { ok, stderr } = reference("spirv-val", ["--relax-block-layout", "--scalar-block-layout", "-"], bytes);
  return ok ? "" : stderr || "spirv-val failed";
}

/** Assembles with spirv-as, keeping numeric ids and following a `; Version:` line. */
export function spirvAs(text) {
  const version = /^; Version: (1\.\d)/m.exec(text)?.[1] ?? "1.0";
  const args = ["--preserve-numeric-ids", "--target-env", `spv${version}`, "-o", "-", "-"];
  const { ok, stdout, stderr } = reference("spirv-as", args, text);
  if (!ok) throw new Error(stderr);
  return stdout;
}
