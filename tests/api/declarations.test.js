import { cases, fixtureText } from "../support/fixtures.js";
import { labelled } from "../support/labelled.js";
import { validationError } from "../support/reference.js";
import { chains } from "../support/shapes.js";

const expected = JSON.parse(fixtureText("cases/expected.json")).interface;
const accesses = fixtureText("analysis/accesses.spvasm");

test.each(cases("interface"))("$name requires the expected variables", async ({ name, text }) => {
  const { module } = await labelled(text);
  const opNames = new Map(module.declarations().map((declaration) => [declaration.id, declaration.name]));
  const required = module
    .entryPoints()
    .map((entry) => [entry.name, entry.required.map((id) => opNames.get(id)).sort()]);
  expect(required).toEqual(Object.entries(expected[name]).map(([entry, names]) => [entry, names.toSorted()]));
});

test("an interface list is set against what is required", async () => {
  const { module, names } = await labelled(accesses.replace('"backward" %a %b %spare', '"backward" %spare %b %spare'));
  const { model, declared, required, missing, unused } = module.entryPoints()[1];
  expect(model).toBe("GLCompute");
  expect([declared, required, missing, unused].map(names)).toEqual([
    ["spare", "b", "spare"],
    ["a", "b"],
    ["a"],
    ["spare"],
  ]);
});

test("declarations have their kind, OpName and direct dependencies", async () => {
  const { module, names } = await labelled(accesses);
  const rows = module
    .declarations()
    .map(({ label, kind, name, dependencies }) => [label, kind, name, names(dependencies).join(" ")]);
  expect(rows).toEqual(
    expect.arrayContaining([
      ["Cell", "type", undefined, "uint"],
      ["origin", "constant", undefined, "v2uint"],
      ["a", "variable", "a", "cell_pointer"],
      ["backward", "function", undefined, "void action field_pointer a zero b copy"],
    ]),
  );
});

test("reads and writes follow access chains, parameters and images, for each entry point apart", async () => {
  const { module, names } = await labelled(accesses);
  expect(validationError(module.toBinary())).toBe("");
  const summary = (index) =>
    module.reach(index).resources.map(({ label, read, written }) => `${label}:${read ? "r" : ""}${written ? "w" : ""}`);
  expect(summary(0)).toEqual(["a:r", "b:w", "counter:rw", "canvas:w", "invocation:r"]);
  expect(summary(1)).toEqual(["a:w", "b:r"]);

  const { functions, resources, complete } = module.reach(0);
  expect(names(functions)).toEqual(["forward", "copy", "paint"]);
  expect(complete).toBe(true);
  expect(resources[3]).toMatchObject({ storageClass: "UniformConstant", set: 3, binding: 0 });
  expect(names(resources[3].writePath)).toEqual(["forward", "paint", "canvas"]);
  expect(resources[4].builtIn).toBe("LocalInvocationIndex");
});

test("recursion is followed once", async () => {
  const { module, names } = await labelled(
    accesses.replace("%index = ", "%again = OpFunctionCall %void %forward\n%index = "),
  );
  expect(names(module.reach(0).functions)).toEqual(["forward", "copy", "paint"]);
});

test("an unknown instruction makes the answer incomplete", async () => {
  const { module } = await labelled(accesses.replace("%index = ", "OpUnknown(65000, 2) %spare\n%index = "));
  expect(module.reach(0).complete).toBe(false);
});

test("a long call path keeps its two ends", async () => {
  const { module, names } = await labelled(chains.calls(100));
  const path = names(module.reach(0).resources[0].path);
  expect(path).toHaveLength(64);
  expect([path[0], path[31], path[32], path[62], path[63]]).toEqual(["main", "f30", "f69", "f99", "state"]);
});
