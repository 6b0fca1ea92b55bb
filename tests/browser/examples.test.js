import { validationError } from "../support/reference.js";
import { ask, exampleBinary } from "./support/examples.js";

test.each(["particles", "hoisting", "privates", "race", "vignette"])(
  "the example %s is valid, and is complete WGSL",
  async (name) => {
    const binary = await exampleBinary(name);
    expect(validationError(binary)).toBe("");
    expect(await ask(binary, (module) => [...module.diagnostics(), ...module.toWgsl().unsupported])).toEqual([]);
  },
);

test("the broken example has the four mistakes that its comments describe", async () => {
  const binary = await exampleBinary("broken");
  expect(validationError(binary)).not.toBe("");
  expect(await ask(binary, (module) => module.diagnostics().map(({ code }) => code))).toEqual([
    "missing-interface-variable",
    "use-before-definition",
    "block-before-dominator",
    "use-not-dominated",
  ]);
});
