// Runs programs on Vulkan before and after each pass. SPIRV_SEEDS=N runs more of them.
import { passes } from "spirv-inspector";
import { compileGlsl, generateModules, spirvOpt } from "../generator/compile.js";
import { seeded } from "../support/random.js";
import { validationError } from "../support/reference.js";
import { runOnVulkan } from "../vulkan/runner.js";
import { repairs } from "./damage.js";
import { transformed } from "./support.js";

const names = (await passes()).map(({ name }) => name);
const seeds = Array.from({ length: Number(process.env.SPIRV_SEEDS ?? 24) }, (_, seed) => seed);
const reasons = [];

/** The module after each pass, each repair of damage and all the passes, where that is a new module. */
async function variants(code, seed) {
  const inputs = [...names.map((pass) => [code, [pass]]), [code, names]];
  inputs.push(...repairs.map(({ pass, damage }) => [damage(code, seeded(seed)), [pass]]));
  const found = [];
  for (const [input, pipeline] of inputs) {
    const { bytes, steps } = await transformed(input, pipeline);
    if (`${pipeline}` === "private-to-local") reasons.push(...steps[0].decisions.map(({ reason }) => reason));
    if (!bytes.equals(code)) found.push({ name: `${pipeline}`, code: bytes });
  }
  return found;
}

test.each(seeds)("program %i does the same after every pass", async (seed) => {
  // Every other program has source lines.
  for (const original of generateModules(seed, seed % 2 === 0 ? [] : ["-g"])) {
    const jobs = (await variants(original.code, seed)).map((variant) => ({ ...original, ...variant }));
    for (const { name, code } of jobs) expect([name, validationError(code)]).toEqual([name, ""]);
    const [expected, ...results] = runOnVulkan([original, ...jobs]);
    expect(jobs.filter((_, job) => `${results[job]}` !== `${expected}`).map(({ name }) => name)).toEqual([]);
  }
});

test("the programs meet each reason to move or keep a variable", () => {
  for (const reason of [/at most once/, /writes all of it/, /called twice/, /in a loop/, /before all of it/]) {
    expect(reasons).toContainEqual(expect.stringMatching(reason));
  }
});

test("glslang's full debug information stays valid through every pass", async () => {
  const [{ code }] = generateModules(2, ["-gVS"]);
  expect(validationError(code)).toBe("");
  for (const { name, code: output } of await variants(code, 2)) {
    expect([name, validationError(output)]).toEqual([name, ""]);
  }
});

test("running the code catches the miscompile of spirv-opt --private-to-local", async () => {
  const code = compileGlsl(`#version 450
    #extension GL_EXT_null_initializer : require
    layout(binding = 0) buffer Output { uint result; };
    uint counter = {};
    uint next() { return ++counter; }
    void main() { next(); result = next(); }`);
  const modules = [code, (await transformed(code, names)).bytes, spirvOpt(code, ["--private-to-local"])];
  const buffers = [{ kind: "storage", words: new Uint32Array(1) }];
  expect(runOnVulkan(modules.map((each) => ({ code: each, buffers }))).map(([[result]]) => result)).toEqual([2, 2, 1]);
});
