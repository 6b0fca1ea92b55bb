import { load } from "spirv-inspector";
import { compileGlsl } from "../generator/compile.js";
import { runOnVulkan } from "../vulkan/runner.js";

export const bytesOf = (view) => new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
export const wordsOf = (bytes) => new Uint32Array(bytes.slice().buffer);
export const floatsOf = (view) => new Float32Array(bytesOf(view).slice().buffer);

export async function withModule(code, use) {
  const module = await load(code);
  try {
    return await use(module);
  } finally {
    module.dispose();
  }
}

export const runCode = (code, request) => withModule(code, (module) => module.run(request));

/** Runs what `runOnVulkan` would, and gives the result with the `words` of each buffer. */
export async function runJob({ code, buffers, workgroups }, request = {}) {
  const bound = buffers.map(({ set = 0, binding, words }, position) => ({
    set,
    binding: binding ?? position,
    bytes: bytesOf(words),
  }));
  const result = await runCode(code, { workgroups, buffers: bound, ...request });
  return { ...result, words: result.buffers.map(({ bytes }) => wordsOf(bytes)) };
}

const extensions = [
  "EXT_shader_explicit_arithmetic_types",
  "EXT_scalar_block_layout",
  "EXT_buffer_reference",
  "EXT_nonuniform_qualifier",
  "EXT_demote_to_helper_invocation",
  "EXT_shader_atomic_int64",
  "EXT_shader_atomic_float",
  "KHR_memory_scope_semantics",
  ...["vote", "ballot", "arithmetic", "shuffle", "shuffle_relative", "clustered", "quad"].map(
    (name) => `KHR_shader_subgroup_${name}`,
  ),
];

/** Compiles GLSL that may use the common extensions. Its first line is line 1. */
export function glsl(source, stage = "comp", options = []) {
  const preamble = extensions.map((name) => `#extension GL_${name} : enable\n`).join("");
  return compileGlsl(`#version 460\n${preamble}#line 1\n${source}`, ["--target-env", "vulkan1.2", ...options], stage);
}

/** Whether two floats agree to a share of their size, or of 1 if they are smaller. */
export const isClose = (a, b, tolerance) => Object.is(a, b) || Math.abs(a - b) <= tolerance * Math.max(1, Math.abs(b));

export function lavapipeSubgroupSize() {
  const code = glsl("layout(binding = 0) buffer Data { uint size; }; void main() { size = gl_SubgroupSize; }");
  return runOnVulkan([{ code, buffers: [{ kind: "storage", words: new Uint32Array(1) }] }])[0][0][0];
}
