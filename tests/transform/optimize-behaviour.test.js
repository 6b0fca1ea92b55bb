// Runs programs on Vulkan before and after the passes that make code. SPIRV_SEEDS=N runs N programs.
import { compileGlsl, spirvOpt } from "../generator/compile.js";
import { generateComposites } from "../generator/composites.js";
import { generateFlow } from "../generator/flow.js";
import { generateProgram } from "../generator/program.js";
import { runJob } from "../run/support.js";
import { seeded } from "../support/random.js";
import { spirvAs, validationError } from "../support/reference.js";
import { runOnVulkan } from "../vulkan/runner.js";
import { codePasses, transformed } from "./support.js";

const batch = 10;
const firstSeeds = Array.from({ length: Number(process.env.SPIRV_SEEDS ?? 40) / batch }, (_, at) => at * batch);
const reasons = new Set();
/** Mesa 26.2 refuses these as glslang wrote them, so there is nothing to compare with. */
const uncompilableSeeds = [1564];

/** Even seeds are GLSL. Odd ones are what GLSL cannot state: mostly control flow, and otherwise composites. */
function programOf(seed) {
  if (seed % 10 === 3) {
    const { text, buffers } = generateComposites(seed);
    return { code: spirvAs(text), buffers };
  }
  if (seed % 2 === 1) {
    // Mesa 26.2 miscompiles arms that meet before their merge block.
    const { text, buffers } = generateFlow(seed, { copiesJoins: true, hasShortcuts: true });
    return { code: spirvAs(text), buffers };
  }
  const { source, buffers } = generateProgram(seed);
  const options = ["--target-env", `vulkan1.${seed % 3}`, ...(seed % 4 === 0 ? ["-g"] : [])];
  return { code: compileGlsl(source, options), buffers };
}

/**
 * Mesa 26.2 miscompiles the phis of a rare program, such as seed 125. A difference is put down to that only if it gets spirv-opt's phis
 * wrong too, while the interpreter gets the original's result from ours.
 */
async function isDriversFault(original, optimised, expected) {
  const [withTheirPhis] = runOnVulkan([{ ...original, code: spirvOpt(original.code, ["--ssa-rewrite"]) }]);
  return `${withTheirPhis}` !== expected && `${(await runJob(optimised)).words}` === expected;
}

/** The pipelines that change what a seed's program does. */
async function faultsOf(seed) {
  const original = programOf(seed);
  const random = seeded(seed);
  const jobs = [];
  for (const pipeline of [["optimize"], [...random.shuffled(codePasses), ...random.shuffled(codePasses)]]) {
    const { bytes, steps } = await transformed(original.code, pipeline);
    const name = `seed ${seed}: ${pipeline}`;
    expect([name, validationError(bytes)]).toEqual([name, ""]);
    for (const { decisions } of steps) for (const { reason } of decisions) reasons.add(reason.replace(/%\w+/g, "%"));
    jobs.push({ ...original, name, code: bytes });
  }
  if (uncompilableSeeds.includes(seed)) return [];
  const [expected, ...results] = runOnVulkan([original, ...jobs]).map(String);
  const faults = [];
  for (const [at, job] of jobs.entries()) {
    if (results[at] !== expected && !(await isDriversFault(original, job, expected))) faults.push(job.name);
  }
  return faults;
}

test.each(firstSeeds)("ten programs from %i do the same when optimised, in any order of passes", async (first) => {
  for (let seed = first; seed < first + batch; seed++) expect(await faultsOf(seed)).toEqual([]);
});

test.each([
  "became a branch towards the function's one return",
  "split into its parts, which became values",
  "always goes to %, and stays a switch for the breaks inside it",
  "takes all its components in one shuffle",
  "puts all its components together at once",
  "removed: the loop never repeats",
  "emptied: no branch reaches this block, but % must name one",
  "goes straight to %: nothing on the way has an effect",
  "replaced by %, which loads the same from memory that cannot have changed",
])("the programs meet the reason: %s", (reason) => expect(reasons).toContain(reason));
