import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { reference } from "../support/reference.js";
import { generateProgram } from "./program.js";

/** Compiles a shader with glslang. */
export function compileGlsl(source, options = [], stage = "comp") {
  const folder = mkdtempSync(join(tmpdir(), "spirv-inspector-"));
  try {
    const output = join(folder, "module.spv");
    const { ok, stdout } = reference("glslang", ["--stdin", "-S", stage, "-V", ...options, "-o", output], source);
    if (!ok) throw new Error(`${stdout}\n${source}`);
    return readFileSync(output);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function spirvOpt(code, options) {
  const { ok, stdout, stderr } = reference("spirv-opt", [...options, "-o", "-", "-"], code);
  if (!ok) throw new Error(stderr);
  return stdout;
}

/** SPIR-V 1.0, 1.3 and 1.5, which differ in how they state buffers, copies, selections and interfaces. */
const targets = ["vulkan1.0", "vulkan1.1", "vulkan1.2"];

/** A seed's program as glslang leaves it and after `spirv-opt -O`, each as `{ name, source, code, buffers }`. */
export function generateModules(seed, options = []) {
  const program = generateProgram(seed);
  const code = compileGlsl(program.source, ["--target-env", targets[seed % targets.length], ...options]);
  return [
    { ...program, name: `seed ${seed}`, code },
    { ...program, name: `seed ${seed}, optimised`, code: spirvOpt(code, ["-O"]) },
  ];
}
