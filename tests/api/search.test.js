import { using } from "./text-support.js";

describe("the order of hits", () => {
  const text = `%glsl = OpExtInstImport "GLSL.std.450"\n%1 = OpString "first\nwe load it here\nlast"\nOpName %2 "a.load"
    OpMemberName %3 0 "loaded"\n%2 = OpTypeBool\n%4 = OpLoad %2 %2\n%load = OpAtomicLoad %2 %2 %2 %2
    %5 = OpAtomicLoad %2 %2 %2 %2\n%x4 = OpExtInst %2 %glsl Sqrt %4`;
  const found = (query, options) =>
    using(text, (module) => module.search(query, options).map(({ kind, text }) => `${kind} ${text}`));

  test.each([
    [
      "LOAD",
      ["name load", "name loaded", "name a_load", "opcode OpLoad", "string we load it here", "opcode OpAtomicLoad"],
    ],
    ["a.l", ["name a.load"]],
    ["%load", ["name load", "name a_load"]],
    [" %4 ", ["id 4", "name x4"]],
    ["sqrt", ["opcode Sqrt"]],
    ["", []],
  ])("for %j gives the best first", async (query, hits) => expect(await found(query)).toEqual(hits));

  test("keeps to its limit", async () =>
    expect(await found("load", { limit: 2 })).toEqual(["name load", "name loaded"]));
});

const shader = `OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint Fragment %1 "main"
OpName %2 "main_colour"
OpName %3 "Camera"
OpMemberName %3 1 "exposure"
OpName %4 ""
OpName %5 "shade_twice"
OpName %6 "shade(f1;"
OpDecorate %3 Block
OpDecorate %4 Binding 0
%void = OpTypeVoid
%signature = OpTypeFunction %void
%float = OpTypeFloat 32
%uint = OpTypeInt 32 0
%7 = OpConstant %float 1.5
%8 = OpConstant %float 0.1
%9 = OpConstant %uint 255
%3 = OpTypeStruct %float %float
%pointer = OpTypePointer Uniform %3
%4 = OpVariable %pointer Uniform
%2 = OpUndef %float
%5 = OpUndef %float
%6 = OpFunction %void DontInline|Pure %signature
OpFunctionEnd
%1 = OpFunction %void None %signature
OpFunctionEnd`;

test.each([
  ["main", { kind: "name", id: 1 }],
  ["shade", { kind: "name", id: 6 }],
  ["exposure", { kind: "name", id: 3, member: 1 }],
  ["1.5", { kind: "number", id: 7 }],
  ["0.1", { kind: "number", id: 8 }],
  ["0xff", { kind: "number", id: 9 }],
  ["binding", { kind: "enumerant", text: "Binding", instruction: 10 }],
  ["Pure", { kind: "enumerant", id: 6 }],
])("%j leads first to %j", (query, hit) =>
  using(shader, (module) => expect(module.search(query)[0]).toMatchObject(hit)),
);

test("a variable without a name is found by that of its block", () =>
  using(shader, (module) => {
    expect(module.search("Camera")).toContainEqual(expect.objectContaining({ id: 4, isBlockName: true }));
    expect(module.instruction(module.definition(4)).blockName).toBe("Camera");
  }));

test("the hits are counted, and pages of them add up to all", () => {
  const text = Array.from({ length: 130 }, (_, index) => `%item${index} = OpTypeInt ${index} 0`).join("\n");
  return using(text, (module) => {
    expect(module.countHits("item")).toBe(130);
    const pages = [0, 50, 100, 150].map((start) => module.search("item", { start }));
    expect(pages.map(({ length }) => length)).toEqual([50, 50, 30, 0]);
    expect(new Set(pages.flat().map(({ id }) => id)).size).toBe(130);
  });
});
