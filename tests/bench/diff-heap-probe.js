// node diff-heap-probe.js OLD NEW: prints the heap's size once the two are compared.
import { readFileSync } from "node:fs";
import { load } from "spirv-inspector";
import { startAndWatchHeap } from "../support/heap.js";

const heapSize = await startAndWatchHeap();
const [before, after] = await Promise.all(process.argv.slice(2).map((file) => load(readFileSync(file))));
before.diff(after);
console.log(heapSize());
