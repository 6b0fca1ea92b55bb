import { runOnVulkan } from "../vulkan/runner.js";
import { generateModules } from "./compile.js";
import { generateProgram } from "./program.js";

test("a seed always gives the same program", () => {
  expect(generateProgram(7)).toEqual(generateProgram(7));
  expect(generateProgram(7).source).not.toEqual(generateProgram(8).source);
});

// An optimiser would exploit undefined behaviour, and round differently.
test.each([0, 1, 2, 3, 4, 5])("program %i writes its buffers, and the same once optimised", (seed) => {
  const modules = generateModules(seed);
  const [plain, optimised] = runOnVulkan(modules);
  expect(plain[0]).not.toEqual(modules[0].buffers[0].words);
  expect(optimised).toEqual(plain);
});
