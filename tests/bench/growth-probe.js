// node growth-probe.js FILE: prints the time of each job on a module, and the heap after the analyses, as JSON.
// It is a process of its own because WebAssembly's memory never shrinks.
import { readFileSync } from "node:fs";
import { load } from "spirv-inspector";
import { startAndWatchHeap } from "../support/heap.js";
import { median } from "./measure.js";

const heapSize = await startAndWatchHeap();
const { jobs } = await import("../support/everything.js");
const bytes = readFileSync(process.argv[2]);

const analysed = await load(bytes);
for (const name of ["diagnostics", "declarations", "entry points", "control flow", "values"]) jobs[name](analysed);
const analysedHeap = heapSize();
analysed.dispose();

const time = {};
for (const [name, job] of Object.entries(jobs)) {
  const runs = [];
  for (let run = 0; run < 5; run++) {
    globalThis.gc();
    const start = performance.now();
    const module = await load(bytes);
    job(module);
    runs.push(performance.now() - start);
    module.dispose();
  }
  time[name] = median(runs);
}
console.log(JSON.stringify({ time, analysedHeap, peakHeap: heapSize() }));
