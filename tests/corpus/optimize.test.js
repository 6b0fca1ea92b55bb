// transform.test.js checks that each pass keeps the corpus valid. This is what the passes that make code promise besides.
import { load } from "spirv-inspector";
import { spirvOpt } from "../generator/compile.js";
import { corpus } from "../support/corpus.js";
import { validationError } from "../support/reference.js";
import { codePasses } from "../transform/support.js";

const valid = corpus().filter((facts) => facts.valid);

/** What a pipeline has to provide for each entry point, and connect it to. */
function usedInterface(module) {
  const { resources, entryPoints } = module.reflect();
  const stageVariable = ({ id, path, type, location, component, builtIn }) => [
    id,
    path,
    type,
    location,
    component,
    builtIn,
  ];
  const descriptor = ({ id, set, binding, descriptorType, count, struct }) => [
    id,
    set,
    binding,
    descriptorType,
    count,
    struct?.size,
  ];
  return JSON.stringify(
    entryPoints.map(({ name, model, uses, inputs, outputs, workgroupSize, sharedMemory }) => [
      [name, model, uses, workgroupSize, sharedMemory.size],
      resources.filter(({ id }) => uses.includes(id)).map(descriptor),
      [...inputs, ...outputs].map(stageVariable),
    ]),
  );
}

test("each pass keeps the used interface, and optimize keeps that and validity", async () => {
  const faults = [];
  for (const { file, bytes } of valid) {
    const input = await load(bytes());
    const expected = usedInterface(input);
    for (const pass of [...codePasses, "optimize"]) {
      const { module, steps } = input.transform([pass]);
      if (steps.some(({ changed }) => changed)) {
        const invalid = pass === "optimize" && validationError(module.toBinary());
        if (invalid || usedInterface(module) !== expected)
          faults.push(`${file}, ${pass}: ${invalid || "the interface"}`);
      }
      module.dispose();
    }
    input.dispose();
  }
  expect(faults).toEqual([]);
});

const samples = valid.filter(({ file }) => file.startsWith("vulkan-samples/glsl/"));

async function instructionsInFunctions(bytes, passes) {
  const input = await load(bytes);
  const { module } = input.transform(passes);
  const count = module.functions().reduce((sum, { instructionCount }) => sum + instructionCount, 0);
  input.dispose();
  module.dispose();
  return count;
}

(samples.length > 100 ? test : test.skip)(
  "optimize leaves glslang's samples no longer than spirv-opt -O does",
  async () => {
    let [ours, theirs] = [0, 0];
    for (const { bytes } of samples) {
      ours += await instructionsInFunctions(bytes(), ["optimize"]);
      theirs += await instructionsInFunctions(
        spirvOpt(bytes(), ["-O", "--relax-block-layout", "--scalar-block-layout"]),
        [],
      );
    }
    expect(ours).toBeLessThanOrEqual(theirs);
  },
);
