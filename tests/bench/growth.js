// How time and memory grow when a module becomes ten times larger.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { load } from "spirv-inspector";
import { jobs } from "../support/everything.js";
import { shapes } from "../support/shapes.js";
import { against, medians, printTable, times } from "./measure.js";

const probe = fileURLToPath(new URL("heap-probe.js", import.meta.url));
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

async function sample(scratch, name, size) {
  const path = await writeShape(scratch, name, size);
  return { bytes: readFileSync(path), ...JSON.parse(execFileSync(process.execPath, [probe, path])) };
}

async function timeGrowth(job, samples) {
  const runs = samples.map(({ bytes }) => async () => {
    const module = await load(bytes);
    job(module);
    module.dispose();
  });
  // Without a collection, the small module would pay for the large one's garbage.
  const [small, large] = await medians(runs, { warmUps: 1, runs: 5, beforeEach: globalThis.gc });
  return large / small;
}

export async function measureGrowth({ scratch }) {
  const growth = (ratio) => against(times(ratio), ratio <= mostGrowth, times(mostGrowth));
  const columns = [["Job", ...Object.keys(jobs), "peak heap", "heap once analysed, over the module's size"]];
  for (const name of Object.keys(shapes)) {
    const [small, large] = [await sample(scratch, name, 2e6), await sample(scratch, name, 20e6)];
    const column = [`More ${name.replace("entryPoints", "entry points")}`];
    for (const job of Object.values(jobs)) column.push(growth(await timeGrowth(job, [small, large])));
    const heap = large.analysedHeap / large.bytes.length;
    columns.push([...column, growth(large.peakHeap / small.peakHeap), against(times(heap), heap <= 20, "20x")]);
  }
  const rows = columns[0].map((_, row) => columns.map((column) => column[row]));
  printTable("Growth from a 2 MB module to a 20 MB one. Each time includes loading. Medians of 5.", rows);
}
