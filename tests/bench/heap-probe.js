// node heap-probe.js FILE: prints, as JSON, the heap after a module's analyses and its peak over every job.
// It is a process of its own because WebAssembly's memory never shrinks.
import { readFileSync } from "node:fs";
import { load } from "spirv-inspector";
import { startAndWatchHeap } from "../support/heap.js";

const heapSize = await startAndWatchHeap();
const { jobs } = await import("../support/everything.js");
const bytes = readFileSync(process.argv[2]);

const analysed = await load(bytes);
for (const name of ["diagnostics", "declarations", "entry points", "control flow", "values"]) jobs[name](analysed);
const analysedHeap = heapSize();
analysed.dispose();

for (const job of Object.values(jobs)) {
  const module = await load(bytes);
  job(module);
  module.dispose();
}
console.log(JSON.stringify({ analysedHeap, peakHeap: heapSize() }));
