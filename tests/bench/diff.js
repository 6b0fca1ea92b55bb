// Comparing, beside spirv-diff, and how its time grows on the pairs that are hardest to match.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { load } from "spirv-inspector";
import { edits, instructionsOf, renumbered } from "../diff/editing.js";
import { seeded } from "../support/random.js";
import { referenceTool } from "../support/reference.js";
import { writeShape } from "./growth.js";
import { against, medians, ms, printTable, times } from "./measure.js";

const probe = fileURLToPath(new URL("diff-heap-probe.js", import.meta.url));
/** spirv-diff fills a table of all pairs of instructions, and would take the machine's memory. */
const peerLimits = { gigabytes: 8, seconds: 120 };

async function withOneEdit(bytes) {
  const random = seeded(1);
  const module = await load(bytes);
  const changed = await renumbered(module, edits(instructionsOf(module), random)["change an opcode"](), random);
  const result = changed.toBinary();
  module.dispose();
  changed.dispose();
  return result;
}

const comparing = (pair) => async () => {
  const [before, after] = [await load(pair[0]), await load(pair[1])];
  before.diff(after);
  before.dispose();
  after.dispose();
};

async function compareWithPeer({ files, scratch, spawner }) {
  const rows = [["Module", "Ours, warm", "spirv-diff", "Faster by", "Heap, over both modules"]];
  for (const file of files) {
    const pair = [readFileSync(file), await withOneEdit(readFileSync(file))];
    const changed = join(scratch, "changed.spv");
    writeFileSync(changed, pair[1]);
    const [our] = await medians([comparing(pair)]);
    const capped = `ulimit -v ${peerLimits.gigabytes << 20} -t ${peerLimits.seconds}; exec "$0" "$@"`;
    const start = performance.now();
    const finishes = await spawner.run("bash", ["-c", capped, referenceTool("spirv-diff"), file, changed]);
    const their = performance.now() - start;
    const heap = Number(execFileSync(process.execPath, [probe, file, changed])) / (pair[0].length + pair[1].length);
    const peer = finishes
      ? [ms(their), against(times(their / our), their / our >= 10, "10x")]
      : ["does not finish", ""];
    rows.push([basename(file), ms(our), ...peer, against(times(heap), heap <= 20, "20x")]);
  }
  const title = "One changed opcode, and every id renumbered. Ours includes loading both: the median of 11.";
  printTable(`${title}\nspirv-diff runs once, within ${peerLimits.gigabytes} GB and ${peerLimits.seconds} s.`, rows);
}

async function measureGrowth({ scratch }) {
  const shape = async (name, size) => readFileSync(await writeShape(scratch, name, size));
  const withEdit = async (bytes) => [bytes, await withOneEdit(bytes)];
  const pairs = {
    "Blocks that are all alike, one edit": async (size) => withEdit(await shape("blocks", size)),
    "Functions that are all alike, one edit": async (size) => withEdit(await shape("functions", size)),
    "Unrelated modules": async (size) => [await shape("blocks", size), await shape("globals", size)],
  };
  const rows = [["Pair", "0.5 MB", "5 MB", "Growth"]];
  for (const [name, make] of Object.entries(pairs)) {
    const works = [comparing(await make(5e5)), comparing(await make(5e6))];
    const [small, large] = await medians(works, { warmUps: 1, runs: 5, beforeEach: globalThis.gc });
    rows.push([name, ms(small), ms(large), against(times(large / small), large / small <= 13, "13x")]);
  }
  printTable("Comparing two modules of each size. Medians of 5.", rows);
}

export async function measureDiff(setting) {
  await compareWithPeer(setting);
  await measureGrowth(setting);
}
