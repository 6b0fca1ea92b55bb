// Runs compute shaders on lavapipe, a Vulkan device on the CPU. `npm run native -- vulkan_runner` builds the program.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const program = fileURLToPath(new URL("../../build/native/vulkan_runner", import.meta.url));
const descriptorTypes = { uniform: 6, storage: 7 };

const word = (value) => new Uint8Array(Uint32Array.of(value).buffer);
const counted = (view) => [word(view.byteLength / 4), new Uint8Array(view.buffer, view.byteOffset, view.byteLength)];

function encode({ code, buffers }) {
  const contents = buffers.flatMap(({ kind, words }) => [word(descriptorTypes[kind]), ...counted(words)]);
  return [...counted(code), word(buffers.length), ...contents];
}

function environment() {
  const drivers = join(process.env.SPIRV_REFERENCE, "share/vulkan/icd.d");
  return {
    VK_DRIVER_FILES: join(drivers, readdirSync(drivers)[0]),
    VK_LOADER_LAYERS_DISABLE: "~all~",
    MESA_SHADER_CACHE_DISABLE: "true",
    // Each shader runs once, so optimising it costs more than it saves.
    GALLIVM_PERF: "nopt",
    LP_NUM_THREADS: "1",
  };
}

/**
 * Runs one workgroup of each job's entry point "main", all in one process. A job is `{ code, buffers }`: the bytes of a
 * module, and for binding 0, 1, ... of set 0 a `{ kind: "uniform" | "storage", words: Uint32Array }`.
 * Gives, for each job, the words of each buffer afterwards.
 */
export function runOnVulkan(jobs) {
  const input = Buffer.concat([word(jobs.length), ...jobs.flatMap(encode)]);
  const { status, signal, stdout, stderr, error } = spawnSync(program, {
    input,
    env: environment(),
    maxBuffer: 1 << 30,
    // Jest's own timeout cannot interrupt a shader that never ends.
    timeout: 600_000,
  });
  if (error && error.code !== "EPIPE") throw error;
  const output = new Uint32Array(new Uint8Array(stdout).buffer);
  let end = 0;
  return jobs.map(({ buffers }, job) =>
    buffers.map(({ words }) => {
      end += words.length;
      if (end > output.length) throw new Error(`Vulkan stopped at job ${job} (${signal ?? status}): ${stderr}`);
      return output.slice(end - words.length, end);
    }),
  );
}
