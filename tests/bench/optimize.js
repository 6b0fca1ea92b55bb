// The passes that make code beside spirv-opt, and how their time grows.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { load } from "spirv-inspector";
import { referenceTool } from "../support/reference.js";
import { localVariables } from "../support/shapes.js";
import { against, medians, ms, printTable, times } from "./measure.js";

const target = 10;
const mostGrowth = 13;

/** One for each pass of `optimize`, with the scalar replacement that `to-ssa` does itself. */
const matchingPasses = [
  ...["--inline-entry-points-exhaustive", "--private-to-local", "--scalar-replacement", "--ssa-rewrite", "--ccp"],
  ...["--redundancy-elimination", "--eliminate-dead-code-aggressive", "--merge-blocks"],
];

async function optimize(bytes) {
  const module = await load(bytes);
  const result = module.transform(["optimize"]).module;
  result.toBinary();
  result.dispose();
  module.dispose();
}

async function growthWithVariables() {
  const inputs = [];
  for (const count of [3000, 30_000]) {
    const module = await load(localVariables(count));
    inputs.push(module.toBinary());
    module.dispose();
  }
  const works = inputs.map((bytes) => () => optimize(bytes));
  const [small, large] = await medians(works, { warmUps: 1, runs: 5, beforeEach: globalThis.gc });
  const growth = against(times(large / small), large / small <= mostGrowth, times(mostGrowth));
  return `With ten times the variables, branches and calls in one function, optimize takes ${growth} as long.\n`;
}

export async function measureOptimize({ files, spawner }) {
  const rows = [["Module", "optimize, warm", "spirv-opt process", "Faster by"]];
  for (const file of files) {
    const input = readFileSync(file);
    const options = ["--skip-validation", ...matchingPasses, file, "-o", "/dev/null"];
    let isAccepted = true;
    const runPeer = async () => (isAccepted &&= await spawner.run(referenceTool("spirv-opt"), options));
    const [our] = await medians([() => optimize(input)]);
    const [their] = await medians([runPeer], { warmUps: 0, runs: 3 });
    const ratio = against(times(their / our), their / our >= target, times(target));
    rows.push([basename(file), ms(our), ...(isAccepted ? [ms(their), ratio] : ["fails", ""])]);
  }
  printTable(
    "Ours is from input bytes to output bytes, with every decision and change: the median of 11.\n" +
      `The peer is spirv-opt --skip-validation ${matchingPasses.join(" ")}: the median of 3.`,
    rows,
  );
  console.log(await growthWithVariables());
}
