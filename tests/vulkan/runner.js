// Runs shaders on lavapipe, a Vulkan device on the CPU. `npm run native -- vulkan_runner` builds the program.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const program = fileURLToPath(new URL("../../build/native/vulkan_runner", import.meta.url));

// Vulkan's numbers, by value or by position.
const descriptorTypes = {
  sampler: 0,
  "sampled-image": 1,
  image: 2,
  "storage-image": 3,
  uniform: 6,
  storage: 7,
  target: 0x7fffffff,
};
const formats = { uint: 107, int: 108, float: 109, depth: 126 };
const views = ["1D", "2D", "3D", "Cube", "1DArray", "2DArray", "CubeArray"];
const filters = ["nearest", "linear"];
const addressings = ["repeat", "mirror", "clamp", "border"];
const comparisons = ["never", "less", "equal", "less-equal", "greater", "not-equal", "greater-equal", "always"];

const word = (value) => new Uint8Array(Uint32Array.of(value).buffer);
const counted = (view) => [word(view.byteLength / 4), new Uint8Array(view.buffer, view.byteOffset, view.byteLength)];
const nothing = new Uint32Array();

function description({ kind, set = 0, binding, image = {}, sampler = {} }, position) {
  const { view = "2D", format = "float", width = 1, height = 1, depth = 1, layers = 1, levels = 1 } = image;
  const { filter = "linear", mipFilter = "linear", addressing = "repeat", compare = "never" } = sampler;
  return Uint32Array.from([
    ...[descriptorTypes[kind], set, binding ?? position],
    ...[views.indexOf(view), formats[format], width, height, depth, layers, levels],
    ...[
      filters.indexOf(filter),
      filters.indexOf(mipFilter),
      addressings.indexOf(addressing),
      comparisons.indexOf(compare),
    ],
  ]);
}

function encode(job, repeats) {
  const {
    code,
    entryPoint = "main",
    vertexCode = nothing,
    workgroups = [1, 1, 1],
    pushConstants = nothing,
    buffers,
  } = job;
  const name = Buffer.alloc(4 * (Buffer.byteLength(entryPoint) + 1));
  name.write(entryPoint);
  const lists = [code, name, vertexCode, Uint32Array.from(workgroups), pushConstants].flatMap(counted);
  const resources = buffers.flatMap((buffer, position) =>
    [description(buffer, position), buffer.words].flatMap(counted),
  );
  return [...lists, word(repeats), word(buffers.length), ...resources];
}

function runJobs(jobs, repeats, settings) {
  const drivers = join(process.env.SPIRV_REFERENCE, "share/vulkan/icd.d");
  const { status, signal, stdout, stderr, error } = spawnSync(program, {
    input: Buffer.concat([word(jobs.length), ...jobs.flatMap((job) => encode(job, repeats))]),
    env: {
      VK_DRIVER_FILES: join(drivers, readdirSync(drivers)[0]),
      VK_LOADER_LAYERS_DISABLE: "~all~",
      MESA_SHADER_CACHE_DISABLE: "true",
      LP_NUM_THREADS: "1",
      ...settings,
    },
    maxBuffer: 1 << 30,
    // Jest's own timeout cannot interrupt a shader that never ends.
    timeout: 600_000,
  });
  if (error && error.code !== "EPIPE") throw error;
  const output = new Uint32Array(new Uint8Array(stdout).buffer);
  let end = 0;
  return jobs.map(({ buffers }, job) => {
    const take = (length) => {
      end += length;
      if (end > output.length) throw new Error(`Vulkan stopped at job ${job} (${signal ?? status}): ${stderr}`);
      return output.slice(end - length, end);
    };
    return { contents: buffers.map(({ words }) => take(words.length)), milliseconds: take(1)[0] / 1000 };
  });
}

/**
 * Runs each job, all in one process, and gives for each the words of its `buffers` afterwards.
 *
 * A job is `{ code, buffers }`: the bytes of a module, and for binding 0, 1, ... of set 0 a `{ kind, words }`, whose
 * kind is "uniform" or "storage". One workgroup of "main" runs, unless the job has `workgroups` or an `entryPoint`. It
 * may have `pushConstants`. A buffer may state its `set` and `binding`, and with another kind be an `image` or a
 * `sampler`. A job with a `vertexCode` draws one triangle into its last buffer, whose kind is "target".
 */
export function runOnVulkan(jobs) {
  // Each shader runs once, so optimising it costs more than it saves. The other two turn off shortcuts in sampling.
  return runJobs(jobs, 1, { GALLIVM_PERF: "nopt,no_rho_approx,no_quad_lod" }).map(({ contents }) => contents);
}

/** The best time of several runs of each job, fully optimised and on one thread, with its `contents` afterwards. */
export const timeOnVulkan = (jobs) => runJobs(jobs, 7, {});
