// Generated programs must leave the same buffers in Chromium as on lavapipe.
// SPIRV_WGSL_SEEDS says how many seeds of each kind to run, and SPIRV_WGSL_FIRST_SEED where to start.
import { compileGlsl, generateModules, spirvOpt } from "../generator/compile.js";
import { generateFlow } from "../generator/flow.js";
import { generateCopies } from "../generator/layouts.js";
import { spirvAs } from "../support/reference.js";
import { expectSameBuffers, useWebGpu } from "./translate.js";

const gpu = useWebGpu();
const first = Number(process.env.SPIRV_WGSL_FIRST_SEED ?? 0);
const seeds = Array.from({ length: Number(process.env.SPIRV_WGSL_SEEDS ?? 20) }, (_, index) => first + index);
const batchSize = 20;
const batches = seeds.filter((_, index) => index % batchSize === 0);

// spirv-opt validates what it is given.
const withPhis = (code) => spirvOpt(code, ["--ssa-rewrite", "--eliminate-dead-code-aggressive"]);

function flowModules(seed) {
  const { text, buffers } = generateFlow(seed);
  const code = spirvAs(text);
  // Mesa 26.2 miscompiles arms that meet before their merge block, so lavapipe gets the program without that shape.
  const vulkanCode = spirvAs(generateFlow(seed, { copiesJoins: true }).text);
  return [
    { name: `flow ${seed}`, code, vulkanCode, buffers },
    { name: `flow ${seed}, with phis`, code: withPhis(code), vulkanCode: withPhis(vulkanCode), buffers },
  ];
}

function layoutModules(seed) {
  const { source, buffers } = generateCopies(seed);
  const code = compileGlsl(source, ["--target-env", seed % 2 === 0 ? "vulkan1.0" : "vulkan1.2"]);
  return [{ name: `layout ${seed}`, code, buffers }];
}

describe.each([
  ["GLSL programs", (seed) => generateModules(seed)],
  ["control flow", flowModules],
  ["buffer layouts", layoutModules],
])("%s", (_, modulesOf) => {
  test.each(batches)("from seed %i", (start) =>
    expectSameBuffers(gpu, seeds.slice(start - first, start - first + batchSize).flatMap(modulesOf)),
  );
});
