// How time and memory grow when a module becomes ten times larger.
import { execFileSync } from "node:child_process";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { load } from "spirv-inspector";
import { shapes } from "../support/shapes.js";
import { against, printTable, times } from "./measure.js";

const probe = fileURLToPath(new URL("growth-probe.js", import.meta.url));
const mostGrowth = 13;

/** Writes a module of one shape and about this size, and gives its path. */
export async function writeShape(scratch, name, bytes) {
  const binary = async (count) => {
    const module = await load(shapes[name](count));
    const result = module.toBinary();
    module.dispose();
    return result;
  };
  const bytesEach = (await binary(1000)).length / 1000;
  const path = join(scratch, `${name}.spv`);
  writeFileSync(path, await binary(Math.round(bytes / bytesEach)));
  return path;
}

async function measure(scratch, name, bytes) {
  const path = await writeShape(scratch, name, bytes);
  return { size: statSync(path).size, ...JSON.parse(execFileSync(process.execPath, ["--expose-gc", probe, path])) };
}

export async function measureGrowth({ scratch }) {
  const names = Object.keys(shapes);
  const pairs = [];
  for (const name of names) pairs.push([await measure(scratch, name, 1e6), await measure(scratch, name, 10e6)]);
  const growth = (figure) =>
    pairs.map(([small, large]) => {
      const ratio = figure(large) / figure(small);
      return against(times(ratio), ratio <= mostGrowth, times(mostGrowth));
    });
  const heapRatios = pairs.map(([, { analysedHeap, size }]) => analysedHeap / size);
  printTable("Growth from a 1 MB module to a 10 MB one. Each time includes loading. Medians of 5.", [
    ["Job", ...names.map((name) => `More ${name.replace("entryPoints", "entry points")}`)],
    ...Object.keys(pairs[0][0].time).map((job) => [job, ...growth(({ time }) => time[job])]),
    ["peak heap", ...growth(({ peakHeap }) => peakHeap)],
    [
      "heap once analysed, over the module's size",
      ...heapRatios.map((ratio) => against(times(ratio), ratio <= 20, "20x")),
    ],
  ]);
}
