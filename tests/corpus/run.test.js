import { readValue } from "spirv-inspector";
import { bytesOf, isClose, lavapipeSubgroupSize, withModule } from "../run/support.js";
import { corpus } from "../support/corpus.js";
import { seeded } from "../support/random.js";
import { runOnVulkan } from "../vulkan/runner.js";

const modules = corpus().filter(({ valid }) => valid);

/** Calls `visit` for each entry point of these models, in every valid module. */
async function forEntryPoints(models, visit) {
  for (const { file, bytes } of modules) {
    await withModule(bytes(), (module) => {
      for (const [entryPoint, { model, name }] of module.entryPoints().entries()) {
        if (models.includes(model)) visit({ file, module, entryPoint, name });
      }
    });
  }
}

test("at least 95% of compute, vertex and fragment modules run on default inputs with nothing unsupported", async () => {
  const [tried, stopped] = [new Set(), new Map()];
  await forEntryPoints(["GLCompute", "Vertex", "Fragment"], ({ file, module, entryPoint }) => {
    tried.add(file);
    try {
      const { findings } = module.run({ entryPoint, size: [8, 4], maxSteps: 2e6 });
      const unsupported = findings.find(({ code }) => code === "unsupported");
      if (unsupported) stopped.set(file, unsupported.message);
    } catch (error) {
      if (!["too-large", "invalid-module"].includes(error.code)) throw error;
      stopped.set(file, error.message);
    }
  });
  console.log(`${tried.size - stopped.size} of ${tried.size} modules run`);
  if (stopped.size > tried.size * 0.05) expect([...stopped]).toEqual([]);
  expect(tried.size).toBeGreaterThan(0);
});

const elements = 1024;

function forScalars(type, at, visit) {
  if ("width" in type) return visit(type, at);
  for (const member of type.members ?? []) forScalars(member.type, at + member.offset, visit);
  for (let index = 0; type.element && index < (type.count || elements); index++) {
    forScalars(type.element, at + index * type.stride, visit);
  }
}

/** Small integers, so that indexes and counts stay in bounds, and floats from 1/4 to 2. */
function seededWords(type, random) {
  let size = 4;
  forScalars(type, 0, ({ width }, at) => (size = Math.max(size, at + width / 8)));
  const view = new DataView(new ArrayBuffer(Math.ceil(size / 16) * 16));
  forScalars(type, 0, ({ kind, width }, at) => {
    if (kind !== "float") view.setUint8(at, 1 + random.below(3));
    else if (width === 16) view.setUint16(at, 0x3400 + random.below(0xc00), true);
    else view[`setFloat${width}`](at, 0.25 + random.below(1792) / 1024, true);
  });
  return new Uint32Array(view.buffer);
}

const isPlainBuffer = ({ kind, count, set = 0, type }) =>
  ["uniform", "storage", "push-constants"].includes(kind) && count === undefined && set < 8 && type.size < 2 ** 16;

// A float is allowed more than one operation's error, since these are whole programs.
const tolerances = { 16: 2 ** -5, 32: 2 ** -10, 64: 2 ** -20 };

test("compute modules on seeded buffers leave what lavapipe does", async () => {
  const subgroupSize = lavapipeSubgroupSize();
  const jobs = [];
  await forEntryPoints(["GLCompute"], ({ file, module, entryPoint, name }) => {
    if (
      module
        .diagnostics({ targetEnv: "vulkan1.3", scalarBlockLayout: true })
        .some(({ severity }) => severity === "error")
    )
      return;
    const { inputs } = module.runInputs({ entryPoint });
    if (!inputs.every(isPlainBuffer)) return;
    const random = seeded(module.instructionCount);
    const filled = inputs.map((input) => ({ ...input, words: seededWords(input.type, random) }));
    const values = Object.fromEntries(filled.map(({ name, words }) => [name, words]));
    // After a finding, any result is allowed. Many were written for one workgroup, and race if there are two.
    const { workgroups, outputs = [] } =
      [2, 1]
        .map((count) => ({ entryPoint, values, subgroupSize, workgroups: [count, 1, 1], maxSteps: 2e7 }))
        .map((request) => ({ ...request, ...module.run(request) }))
        .find(({ findings }) => findings.length === 0) ?? {};
    if (outputs.every(({ bytes, before }) => Buffer.compare(bytes, before) === 0)) return;
    const buffers = filled.filter(({ kind }) => kind !== "push-constants");
    const pushConstants = filled.find(({ kind }) => kind === "push-constants")?.words;
    jobs.push({
      file,
      code: module.toBinary(),
      entryPoint: name,
      workgroups,
      buffers,
      pushConstants,
      outputs,
    });
  });
  const differences = new Map();
  for (const [index, contents] of runOnVulkan(jobs).entries()) {
    const { file, buffers, outputs } = jobs[index];
    for (const { name, type, bytes } of outputs) {
      const theirs = bytesOf(contents[buffers.findIndex((buffer) => buffer.name === name)]);
      forScalars(type, 0, (scalar, at) => {
        const [a, b] = [bytes, theirs].map((all) => readValue(scalar, all, at));
        const agree = scalar.kind === "float" ? isClose(a, b, tolerances[scalar.width]) : a === b;
        if (!agree && !differences.has(file)) differences.set(file, `${name} at byte ${at}: ${a} and ${b}`);
      });
    }
  }
  console.log(`${jobs.length} entry points compared`);
  expect([...differences]).toEqual([]);
});
