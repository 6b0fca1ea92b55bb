import { load } from "spirv-inspector";
import { jobs } from "../support/everything.js";
import { fixtureBytes, fixtureText } from "../support/fixtures.js";

const good = fixtureText("analysis/good.spvasm");

test.each(["module.spv", "big-endian.spv"])("%s is written back byte for byte", async (name) => {
  const bytes = fixtureBytes(`cases/forms/${name}`);
  const module = await load(bytes);
  expect(module.header).toEqual({
    version: "1.0",
    generator: expect.stringMatching(/^Khronos Glslang Reference Front End; \d+$/),
    bound: fixtureBytes("cases/forms/module.spv").readUInt32LE(12),
  });
  expect(bytes.equals(module.toBinary())).toBe(true);
});

test("changing the input or an output does not change the module", async () => {
  const bytes = fixtureBytes("cases/forms/module.spv");
  const module = await load(bytes);
  const text = module.disassemble();
  bytes.fill(0);
  module.toBinary().fill(0);
  expect(module.disassemble()).toBe(text);
  expect(fixtureBytes("cases/forms/module.spv").equals(module.toBinary())).toBe(true);
});

test.each(Object.keys(jobs))("%s gives plain data, and throws once the module is disposed of", async (job) => {
  const module = await load(good);
  const result = [jobs[job](module) ?? null];
  expect(JSON.parse(JSON.stringify(result))).toEqual(result);
  expect(structuredClone(result)).toEqual(result);
  module.dispose();
  module.dispose();
  expect(() => jobs[job](module)).toThrow(expect.objectContaining({ code: "disposed" }));
});
