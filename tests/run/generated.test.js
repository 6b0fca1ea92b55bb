// Seeded programs must leave the same bits as on lavapipe, with no finding. SPIRV_SEEDS=N runs more of them.
import { compileGlsl, generateModules, spirvOpt } from "../generator/compile.js";
import { generateFlow } from "../generator/flow.js";
import { generateCopies } from "../generator/layouts.js";
import { spirvAs } from "../support/reference.js";
import { runOnVulkan } from "../vulkan/runner.js";
import { runJob } from "./support.js";

const seedCount = Number(process.env.SPIRV_SEEDS ?? 10);
const batch = 10;
const batches = Array.from({ length: Math.ceil(seedCount / batch) }, (_, index) => index * batch);

/** The same program with each of its calls in an invocation of its own, so that lanes part and meet at every branch. */
const inLanes = (text, count) =>
  text
    .replace('"main"', '"main" %lane')
    .replace("LocalSize 1 1 1", `LocalSize ${count} 1 1\nOpDecorate %lane BuiltIn LocalInvocationIndex`)
    .replace("%local =", "%input = OpTypePointer Input %uint\n%lane = OpVariable %input Input\n$&")
    .replace(
      /%entry = OpLabel[\s\S]*(?=OpReturn)/,
      `%entry = OpLabel
      %own = OpLoad %uint %lane
      %place = OpAccessChain %word_pointer %io %u0 %own
      %given = OpLoad %uint %place
      %stirred = OpFunctionCall %uint %stir %given
      OpStore %place %stirred\n`,
    );

const generators = {
  "GLSL, plain and optimised": generateModules,
  "control flow that GLSL cannot state": (seed) => {
    const { text, buffers } = generateFlow(seed);
    // Mesa 26.2 miscompiles arms that meet before their merge block, so lavapipe gets a copy of those blocks for each.
    const theirCode = spirvAs(generateFlow(seed, { copiesJoins: true }).text);
    const parallel = spirvAs(inLanes(text, buffers[0].words.length));
    const forms = {
      "in turn": spirvAs(text),
      "in lanes": parallel,
      "with phis": spirvOpt(parallel, ["--ssa-rewrite"]),
    };
    return Object.entries(forms).map(([form, code]) => ({ name: `seed ${seed}, ${form}`, code, theirCode, buffers }));
  },
  "copies between layouts": (seed) => {
    const { source, buffers } = generateCopies(seed);
    return { name: `seed ${seed}`, code: compileGlsl(source, ["--target-env", "vulkan1.2"]), buffers };
  },
};

describe.each(Object.keys(generators))("%s", (kind) => {
  test.each(batches)("from seed %i", async (first) => {
    const jobs = Array.from({ length: batch }, (_, offset) => generators[kind](first + offset)).flat();
    const theirJobs = new Map(jobs.map((job) => [job.theirCode ?? job.code, job]));
    const results = runOnVulkan([...theirJobs].map(([code, job]) => ({ ...job, code })));
    for (const job of jobs) {
      const expected = results[[...theirJobs.keys()].indexOf(job.theirCode ?? job.code)];
      const { finished, findings, words } = await runJob(job);
      expect([job.name, finished, findings]).toEqual([job.name, true, []]);
      expect([job.name, words.map(String)]).toEqual([job.name, expected.map(String)]);
    }
  });
});
