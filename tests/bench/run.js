// The interpreter beside lavapipe on one thread, and the time to draw a picture.
import { readFileSync } from "node:fs";
import { load } from "spirv-inspector";
import { bytesOf, floatsOf, glsl, isClose } from "../run/support.js";
import { corpus } from "../support/corpus.js";
import { timeOnVulkan } from "../vulkan/runner.js";
import { against, median, ms, printTable, times } from "./measure.js";

const floats = (length) => ({
  kind: "storage",
  words: new Uint32Array(Float32Array.from({ length }, (_, index) => (index % 13) / 8).buffer),
});
const buffers = (...names) =>
  names.map((name, binding) => `layout(binding = ${binding}) buffer B${name} { float ${name}[]; };`).join("\n");

const programs = {
  "Product of two 256x256 matrices": {
    source: `layout(local_size_x = 16, local_size_y = 16) in; ${buffers("a", "b", "c")}
      void main() {
        uvec2 p = gl_GlobalInvocationID.xy;
        float sum = 0;
        for (uint k = 0; k < 256; k++) sum += a[p.y * 256 + k] * b[k * 256 + p.x];
        c[p.y * 256 + p.x] = sum;
      }`,
    workgroups: [16, 16, 1],
    buffers: [floats(65536), floats(65536), floats(65536)],
  },
  "The same, by tiles in workgroup memory": {
    source: `layout(local_size_x = 16, local_size_y = 16) in; ${buffers("a", "b", "c")} shared float left[16][16], right[16][16];
      void main() {
        uvec2 p = gl_GlobalInvocationID.xy, l = gl_LocalInvocationID.xy;
        float sum = 0;
        for (uint tile = 0; tile < 256; tile += 16) {
          left[l.y][l.x] = a[p.y * 256 + tile + l.x];
          right[l.y][l.x] = b[(tile + l.y) * 256 + p.x];
          barrier();
          for (uint k = 0; k < 16; k++) sum += left[l.y][k] * right[k][l.x];
          barrier();
        }
        c[p.y * 256 + p.x] = sum;
      }`,
    workgroups: [16, 16, 1],
    buffers: [floats(65536), floats(65536), floats(65536)],
  },
  "Sum of 2^20 floats, with barriers": {
    source: `layout(local_size_x = 256) in; ${buffers("a", "sums")} shared float tile[256];
      void main() {
        uint i = gl_LocalInvocationIndex;
        tile[i] = a[gl_GlobalInvocationID.x];
        barrier();
        for (uint stride = 128; stride > 0; stride >>= 1) {
          if (i < stride) tile[i] += tile[i + stride];
          barrier();
        }
        if (i == 0) sums[gl_WorkGroupID.x] = tile[0];
      }`,
    workgroups: [4096, 1, 1],
    buffers: [floats(2 ** 20), floats(4096)],
  },
  "Mandelbrot, 512x512 and 256 turns": {
    source: `layout(local_size_x = 8, local_size_y = 8) in; ${buffers("turns")}
      void main() {
        uvec2 p = gl_GlobalInvocationID.xy;
        precise vec2 c = vec2(p) * (3.0 / 512) - vec2(2, 1.5), z = vec2(0);
        int n = 0;
        for (; n < 256 && z.x * z.x + z.y * z.y < 4; n++) z = vec2(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
        turns[p.y * 512 + p.x] = n;
      }`,
    workgroups: [64, 64, 1],
    buffers: [floats(512 * 512)],
  },
};

/** In CPU time, which other work on the machine disturbs least. */
function bestTime(work, runs) {
  const all = Array.from({ length: runs }, () => {
    const before = process.cpuUsage();
    work();
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000;
  });
  return Math.min(...all);
}

async function compareDispatch(name, { source, ...job }) {
  const code = glsl(source);
  const [theirs] = timeOnVulkan([{ code, ...job }]);
  const module = await load(code);
  const bound = job.buffers.map(({ words }, binding) => ({ set: 0, binding, bytes: bytesOf(words) }));
  const run = () => module.run({ workgroups: job.workgroups, buffers: bound });
  const { findings, buffers } = run();
  const expected = floatsOf(theirs.contents.at(-1));
  if (findings.length > 0 || !floatsOf(buffers.at(-1).bytes).every((value, at) => isClose(value, expected[at], 1e-5)))
    throw new Error(`${name} does not give lavapipe's result`);
  const ours = bestTime(run, 7);
  module.dispose();
  const ratio = ours / theirs.milliseconds;
  return [name, ms(ours), ms(theirs.milliseconds), against(times(ratio), ratio <= 30, "30x")];
}

async function timePictures() {
  const samples = process.env.SPIRV_CORPUS
    ? corpus().filter(({ file, valid }) => valid && /^vulkan-samples\/.*glsl.*\.frag/.test(file))
    : [{ bytes: () => readFileSync(new URL("../../web/examples/vignette.spvasm", import.meta.url)) }];
  const all = [];
  for (const { bytes } of samples) {
    const module = await load(bytes());
    const draw = () => module.run({ size: [256, 256] });
    if (draw().finished) all.push(bestTime(draw, 2));
    module.dispose();
  }
  all.sort((a, b) => a - b);
  printTable("A picture of 256x256, on default inputs", [
    ["Fragment shaders", "Median", "Nine in ten within", "Slowest"],
    [String(all.length), ms(median(all)), ms(all[Math.floor(all.length * 0.9)]), ms(all.at(-1))],
  ]);
}

export async function measureRuns() {
  const rows = [["Program", "Ours, with findings", "lavapipe", "Slower by"]];
  for (const [name, program] of Object.entries(programs)) rows.push(await compareDispatch(name, program));
  printTable("Running a shader", rows);
  await timePictures();
}
