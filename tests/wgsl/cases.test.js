// Modules whose WGSL is easy to get wrong without a word. Each states its right result in its first lines.
import { computeShader, write } from "../generator/assembly.js";
import { cases } from "../support/fixtures.js";
import { nagaError, runAsWgsl, storage, translate, useWebGpu } from "./translate.js";

const gpu = useWebGpu();
const all = cases("wgsl");
const text = (name) => all.find((it) => it.name === name).text;
const notes = ({ hostNotes }, code) => hostNotes.filter((note) => note.code === code).map(({ message }) => message);
const one = 0x3f800000;
const nan = 0x7fc00000;
const zeros = (count) => Array(count).fill(0);

test.each([
  ["barrier-in-loop-on-shared-value", zeros(10), [3, 0, 1, 1, 1, 1, 2, 2, 2, 2]],
  ["compare-exchange-without-extension", [5, 0], [9, 5]],
  ["compare-exchange-without-extension", [6, 0], [6, 6]],
  ["constant-bits", zeros(3), [0x80000000, 1, 0x80000000]],
  ["eight-bit-tag-in-local", [11, 0], [11, 200]],
  ["nan-rules", [nan, one, ...zeros(8)], [nan, one, one, one, one, one, 0, 1, 1, 1]],
  ["shared-array-sized-by-workgroup-size", [1, 2, 3, 4], [4, 3, 2, 1], { specialization: { 0: 4 } }],
  ["spec-extract-of-insert", [0], [3]],
  ["specid-glslang", [0, 0], [1, 64]],
  ["specid-glslang", [0, 0], [5, 5], { specialization: { 0: 5 } }],
])("%s turns %j into %j", async (name, words, expected, options = {}) => {
  expect(await runAsWgsl(gpu, [{ code: text(name), buffers: [storage(words)], options }])).toEqual([[expected]]);
});

const needMore = ["dual-source-blend-outputs", "initializer-built-ins", "rounding-mode"];

test.each(all.filter(({ name }) => !needMore.includes(name)))("$name suits Chromium and naga", async ({ text }) => {
  const { code, unsupported } = await translate(text);
  expect(unsupported).toEqual([]);
  expect(code).not.toContain("requires");
  expect([nagaError(code), ...(await gpu.compile([code]))]).toEqual(["", ""]);
});

test.each(["component", "sampler-array"])("the two stages of %s make one pipeline", async (name) => {
  const stages = [await translate(text(`${name}-vertex`)), await translate(text(`${name}-fragment`))];
  expect(await gpu.pipelines([stages])).toEqual([""]);
  const heights = ({ resources }) => resources.filter((it) => it.name.startsWith("heights")).map((it) => it.binding);
  expect(heights(stages[0])).toEqual(heights(stages[1]));
});

test("an entry point that only lists the depth does not return one", async () => {
  const { code } = await translate(text("listed-frag-depth"));
  expect(code).toContain("fn plain() -> @location(0) vec4f {");
  expect(code.match(/frag_depth/g)).toHaveLength(1);
  const unannounced = await translate(text("listed-frag-depth").replace("OpExecutionMode %writer DepthReplacing", ""));
  expect(unannounced.unsupported).toMatchObject([{ reason: expect.stringContaining("DepthReplacing") }]);
});

test("the initializer of a built-in counts as a store", async () => {
  const reasons = async (options) =>
    (await translate(text("initializer-built-ins"), options)).unsupported.map(({ reason }) => reason);
  const points = expect.stringContaining("one pixel wide");
  expect(await reasons()).toEqual([points, expect.stringMatching(/ClipDistance needs .* clip-distances/)]);
  expect(await reasons({ features: ["clip-distances"] })).toEqual([points]);
});

test("a note says that precise arithmetic may be reordered", async () => {
  expect(notes(await translate(text("precise")), "precise")).toEqual([
    expect.stringMatching(/^%s and 1 more.*reassoc/),
  ]);
});

test("a note says how to set the second constant of a SpecId", async () => {
  const wgsl = await translate(text("specid-glslang"));
  const keys = wgsl.specializationConstants.map(({ key }) => key);
  expect(notes(wgsl, "override-by-name")).toEqual([expect.stringContaining(`override ${keys[1]} `)]);
  const constants = Object.fromEntries(keys.map((key) => [key, 3]));
  expect(await gpu.compute([{ wgsl, buffers: [storage([0, 0])], constants }])).toEqual([[[3, 3]]]);
});

test("a note gives the workgroup size that a fixed default leaves", async () => {
  const module = text("shared-array-sized-by-workgroup-size");
  expect(notes(await translate(module), "fixed-specialization")[1]).toMatch(/workgroup size of "main" is 1\./);
  expect(notes(await translate(module, { specialization: { 0: 4 } }), "fixed-specialization")).toEqual([]);
});

test("a note names a fixed constant that the text cannot declare", async () => {
  const wide = text("spec-extract-of-insert")
    .replace("OpCapability Shader", "$&\nOpCapability Int64")
    .replace("%void =", "OpDecorate %length SpecId 9\n$&")
    .replace(
      "%main = OpFunction",
      "%long = OpTypeInt 64 0\n%length = OpSpecConstant %long 2\n%two = OpTypeArray %u %length\n$&",
    );
  expect(notes(await translate(wide), "fixed-specialization")).toContainEqual(expect.stringContaining("SpecId 9"));
});

test("sixty-five entry points all keep binding 0", async () => {
  const { resources, bindGroupLayouts } = await translate(text("sixty-five-entry-points"));
  expect(resources.map(({ binding }) => binding)).toEqual(zeros(65));
  expect(bindGroupLayouts).toEqual([{ entries: [{ binding: 0, visibility: 4, buffer: { type: "storage" } }] }]);
});

test.each([
  ["-0.0", -0, 0x80000000],
  ["0x1p-149", 2 ** -149, 1],
])("an override that defaults to %s has a note, whose advice keeps the bits", async (literal, value, bits) => {
  const code = computeShader({
    annotations: "OpDecorate %tiny SpecId 3",
    globals: `%tiny = OpSpecConstant %float ${literal}`,
    body: `%bits = OpBitcast %uint %tiny\n${write("%bits", 0)}`,
  });
  expect(notes(await translate(code), "override-bits")).toEqual([expect.stringContaining("fix SpecId 3")]);
  const options = { specialization: { 3: value } };
  expect(await runAsWgsl(gpu, [{ code, buffers: [storage([7])], options }])).toEqual([[[bits]]]);
});
