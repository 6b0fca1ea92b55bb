import { parseWgsl, validate } from "naga-wasm";
import { load } from "spirv-inspector";
import { runOnVulkan } from "../vulkan/runner.js";
import { openWebGpu } from "./webgpu.js";

export async function translate(input, options) {
  const module = await load(input);
  try {
    return module.toWgsl(options);
  } finally {
    module.dispose();
  }
}

/** What naga, the compiler of wgpu and Firefox, finds wrong with a text; empty if it is valid. */
export function nagaError(code) {
  try {
    const module = parseWgsl(code);
    validate(module).free();
    module.free();
    return "";
  } catch (error) {
    return error.formatted ?? error.message;
  }
}

/** Opens Chromium before a file's tests and closes it after them. Its methods appear on the result. */
export function useWebGpu(options) {
  const gpu = {};
  beforeAll(async () => Object.assign(gpu, await openWebGpu(options)));
  afterAll(() => gpu.close?.());
  return gpu;
}

/** Runs each `{ code, buffers, options }` as WGSL. Gives the words of its buffers, or why it did not run. */
export async function runAsWgsl(gpu, jobs) {
  const translated = await Promise.all(
    jobs.map(async (job) => ({ ...job, wgsl: await translate(job.code, job.options) })),
  );
  const results = await gpu.compute(translated);
  return translated.map(({ wgsl }, job) => wgsl.unsupported[0]?.reason ?? results[job]);
}

/**
 * Expects every job to leave the same buffers as WGSL in Chromium as it does as SPIR-V on lavapipe.
 * A job's `vulkanCode`, if it has any, is an equivalent module for lavapipe to run in its place.
 */
export async function expectSameBuffers(gpu, jobs) {
  const actual = await runAsWgsl(gpu, jobs);
  const expected = runOnVulkan(jobs.map(({ code, vulkanCode = code, buffers }) => ({ code: vulkanCode, buffers })));
  for (const [job, buffers] of expected.entries()) {
    const { name } = jobs[job];
    expect({ name, buffers: actual[job] }).toEqual({ name, buffers: buffers.map((words) => [...words]) });
  }
}

export const storage = (words) => ({ kind: "storage", words: Uint32Array.from(words) });
export const floatBits = (floats) => [...new Uint32Array(Float32Array.from(floats).buffer)];
