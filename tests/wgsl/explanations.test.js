import { using } from "../api/text-support.js";
import { generateModules } from "../generator/compile.js";
import { generateFlow } from "../generator/flow.js";
import { disagreements } from "../support/explanations.js";
import { cases } from "../support/fixtures.js";
import { spirvAs } from "../support/reference.js";

const expectAgreement = (input) => using(input, (module) => expect(disagreements(module)).toEqual([]));

describe("the WGSL is as values and explainWgsl say", () => {
  test.each(cases("control-flow"))("in $name", ({ text }) => expectAgreement(text));

  test.each([0, 1, 2, 3])("in the programs of seed %i", async (seed) => {
    await expectAgreement(generateFlow(seed).text);
    for (const { code } of generateModules(seed)) await expectAgreement(code);
  });
});

const counting = `OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint Fragment %main "main" %colour %spot
OpExecutionMode %main OriginUpperLeft
OpName %colour "tint"
OpDecorate %colour Location 0
OpDecorate %spot BuiltIn PointCoord
%void = OpTypeVoid
%signature = OpTypeFunction %void
%bool = OpTypeBool
%float = OpTypeFloat 32
%pair = OpTypeVector %float 2
%output = OpTypePointer Output %pair
%input = OpTypePointer Input %pair
%colour = OpVariable %output Output
%spot = OpVariable %input Input
%one = OpConstant %float 1
%nine = OpConstant %float 9
%main = OpFunction %void None %signature
%entry = OpLabel
OpBranch %header
%header = OpLabel
%count = OpPhi %float %one %entry %next %body
%goes_on = OpFOrdLessThan %bool %count %nine
OpLoopMerge %done %body None
OpBranchConditional %goes_on %body %done
%body = OpLabel
%next = OpFMul %float %count %nine
OpBranch %header
%done = OpLabel
%place = OpLoad %pair %spot
%changed = OpCompositeInsert %pair %count %place 0
OpStore %colour %changed
OpReturn
%dead = OpLabel
%never = OpFAdd %float %one %one
OpReturn
OpFunctionEnd`;

/** The explanation of an id's definition, with the pieces of text that it marks. */
const explained = (label) =>
  using(counting, (module) => {
    const { code, spans } = module.toWgsl();
    const explanation = module.explainWgsl(module.definition(module.idOf(label)));
    const own = spans.filter(({ instruction }) => instruction === explanation.statedBy);
    return { ...explanation, code, marked: own.map(({ start, end }) => code.slice(start, end)) };
  });

test("an operation that became part of an assignment marks it", async () =>
  expect((await explained("next")).marked).toEqual([expect.stringMatching(/^count \*= 9/)]));

test("a block marks what it does first", async () =>
  expect((await explained("body")).marked).toEqual((await explained("next")).marked));

test("what is never reached marks nothing, and says why", async () =>
  expect(await explained("never")).toMatchObject({ marked: [], absence: "no branch reaches its block" }));

test("a value that WGSL cannot inline says so", async () =>
  expect((await explained("changed")).departure).toEqual({
    placement: "let",
    reason: "WGSL can replace a part only in a variable",
  }));

test("an unsupported built-in is declared, on a line of its own", async () => {
  const { unsupported, marked, code } = await explained("spot");
  expect(unsupported).toContain("PointCoord");
  expect(marked).not.toEqual([]);
  expect(code).toMatch(/var\S* spot\b/);
});

test("an id is called by its OpName, or else as in assembly, or else by its number", async () => {
  const codeOf = (input) => using(input, (module) => module.toWgsl().code);
  const written = await codeOf(counting);
  expect(written).toMatch(/var count\b/);
  expect(written).toMatch(/\btint\b/);
  expect(written).not.toMatch(/colour/);
  expect(await codeOf(spirvAs(counting))).toMatch(/var v\d+\b/);
});

test("an instruction that is not there is refused", () =>
  using(counting, (module) =>
    expect(() => module.explainWgsl(1000)).toThrow(expect.objectContaining({ code: "bad-argument" })),
  ));
