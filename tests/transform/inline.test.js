import { load } from "spirv-inspector";
import { compileGlsl } from "../generator/compile.js";
import { validationError } from "../support/reference.js";
import { around, mapping, passOn, resultOf } from "./code.js";
import { afterPass, transformed } from "./support.js";

const double = (control) => mapping("f", "%sum = OpIAdd %uint %f_p %f_p\nOpReturnValue %sum", control);
const once = "%result = OpFunctionCall %uint %f %x";
const twice = "%first = OpFunctionCall %uint %f %x\n%result = OpFunctionCall %uint %f %first";

test("the last call takes the body itself, and a copy has its names, decorations and lines", async () => {
  const text = around({
    annotations: '%file = OpString "a.comp"\nOpName %sum "sum"\nOpDecorate %sum RelaxedPrecision',
    functions: mapping("f", "OpLine %file 7 0\n%sum = OpIAdd %uint %f_p %f_p\nOpReturnValue %sum"),
    body: `OpLine %file 20 0\n${twice}`,
  });
  const { lines, reasons, changes } = await afterPass("inline", text);
  expect(reasons).toMatchObject({ result: "replaced by the body of %f", f: "removed: every call of it is inlined" });
  const start = lines.indexOf("OpLine %file 7 0");
  expect(lines.slice(start + 1, start + 4)).toEqual([
    "%sum_0 = OpIAdd %uint %x %x",
    "%sum = OpIAdd %uint %sum_0 %sum_0",
    "OpLine %file 20 0",
  ]);
  expect(lines).toContain("OpDecorate %sum_0 RelaxedPrecision");
  const at = lines.indexOf("%sum = OpIAdd %uint %sum_0 %sum_0");
  expect(changes.find(({ after, count }) => after <= at && at < after + count).kind).toBe("moved");
});

test("an initializer runs for each call", async () => {
  const counts = `%n = OpVariable %local Function %u5
    %old = OpLoad %uint %n
    %new = OpIAdd %uint %old %f_p
    OpStore %n %new
    OpReturnValue %new`;
  const body = `OpBranch %loop
    %loop = OpLabel
    %sum = OpPhi %uint %u0 %entry %result %loop
    %result = OpFunctionCall %uint %f %sum
    %more = OpULessThan %bool %result %u12
    OpLoopMerge %done %loop None
    OpBranchConditional %more %loop %done
    %done = OpLabel`;
  const { bytes, count } = await passOn("inline", { functions: mapping("f", counts), body });
  expect([count("OpFunctionCall"), await resultOf(bytes, 0, 0)]).toEqual([0, 15]);
});

const searching = (inLoop, ending) =>
  mapping(
    "f",
    `%slot = OpVariable %local Function %u9
    OpBranch %loop
    %loop = OpLabel
    %i = OpPhi %uint %u0 %f_entry %next %again
    OpLoopMerge %done %again None
    OpBranch %body
    %body = OpLabel
    %is_found = OpIEqual %bool %i %f_p
    OpSelectionMerge %on None
    OpBranchConditional %is_found %found %on
    %found = OpLabel
    OpReturnValue %u100
    %on = OpLabel
    OpBranch %again
    %again = OpLabel
    %next = OpIAdd %uint %i %u1
    ${inLoop}
    %more = OpULessThan %bool %next %u4
    OpBranchConditional %more %loop %done
    %done = OpLabel
    ${ending}`,
  );

test("a return from a loop skips what follows, which still sees the loop's values", async () => {
  const { bytes, count } = await passOn("inline", { functions: searching("", "OpReturnValue %next"), body: once });
  expect([count("OpFunctionCall"), await resultOf(bytes, 2, 0), await resultOf(bytes, 7, 0)]).toEqual([0, 100, 4]);
});

test.each([
  ["it is marked DontInline", double("DontInline")],
  [
    "it returns from inside a loop or a switch, and %pointer would have to be carried past that",
    searching("%pointer = OpCopyObject %local %slot", "%last = OpLoad %uint %pointer\nOpReturnValue %last"),
  ],
  ["it is recursive, or calls a function that is", mapping("f", "%r = OpFunctionCall %uint %f %f_p\nOpReturnValue %r")],
])("a call stays when %s", async (reason, functions) => {
  const { changed, reasons } = await afterPass("inline", around({ functions, body: once }));
  expect([changed, reasons.result]).toEqual([false, `kept: %f is not inlined, since ${reason}`]);
});

async function fragmentAfterInline(source, options = []) {
  const code = compileGlsl(`#version 450\nlayout(location = 0) out vec4 colour;\n${source}`, options, "frag");
  return afterPass("inline", code);
}

test("a function that discards stays out of a continue construct", async () => {
  const { decisions } = await fragmentAfterInline(`
    int next(int i) { if (i == 3) discard; return i + 1; }
    void main() { for (int i = next(0); i < 9; i = next(i)) colour += 1; }`);
  expect(decisions.map(({ reason }) => reason)).toEqual([
    expect.stringMatching(/^replaced by the body/),
    expect.stringMatching(/a path through it never returns/),
    expect.stringMatching(/^kept: the OpFunctionCall %\w+ still needs it/),
  ]);
});

test("a sampled image is made again in the block that comes to use it", async () => {
  const { lines } = await fragmentAfterInline(`
    layout(binding = 0) uniform texture2D picture;
    layout(binding = 1) uniform sampler nearest;
    vec2 place() { if (gl_FragCoord.x > 1) return vec2(0); return vec2(1); }
    void main() { colour = texture(sampler2D(picture, nearest), place()); }`);
  expect(lines.filter((line) => line.includes("= OpSampledImage"))).toHaveLength(2);
});

test("debug information does not declare an argument that is no variable", async () => {
  const { changed } = await fragmentAfterInline(
    `layout(binding = 0) uniform sampler2D pictures[2];
    vec4 look(sampler2D picture, const float at) { return texture(picture, vec2(at)); }
    void main() { colour = look(pictures[0], 0.5) + look(pictures[1], gl_FragCoord.x); }`,
    ["-gV"],
  );
  expect(changed).toBe(true);
});

test("inlining that would explode stops at the limit, and says so", async () => {
  const level = (n) =>
    mapping(
      `g${n}`,
      `%a${n} = OpFunctionCall %uint %g${n + 1} %g${n}_p
      %b${n} = OpFunctionCall %uint %g${n + 1} %a${n}
      OpReturnValue %b${n}`,
    );
  const last = mapping("g60", "%sum = OpIAdd %uint %g60_p %u1\nOpReturnValue %sum");
  const functions = Array.from({ length: 60 }, (_, n) => level(n)).join("") + last;
  const source = await load(around({ functions, body: "%result = OpFunctionCall %uint %g0 %x" }));
  const { module, steps } = source.transform(["inline"]);
  expect(steps[0].decisions.map(({ reason }) => reason)).toContainEqual(
    expect.stringMatching(/its copies would pass the limit of 250000 added instructions$/),
  );
  expect(module.instructionCount).toBeLessThan(source.instructionCount + 250_000);
  expect(validationError(module.toBinary())).toBe("");
});

test("inlining stops before constructs nest deeper than SPIR-V allows", async () => {
  const level = (n) =>
    mapping(
      `g${n}`,
      `%c${n} = OpIEqual %bool %g${n}_p %u0
      OpSelectionMerge %m${n} None
      OpBranchConditional %c${n} %t${n} %m${n}
      %t${n} = OpLabel
      ${n < 1100 ? `%r${n} = OpFunctionCall %uint %g${n + 1} %g${n}_p` : ""}
      OpBranch %m${n}
      %m${n} = OpLabel
      OpReturnValue %u0`,
    );
  const functions = Array.from({ length: 1101 }, (_, n) => level(n)).join("");
  const { bytes, steps } = await transformed(around({ functions, body: "%result = OpFunctionCall %uint %g0 %x" }), [
    "inline",
  ]);
  expect(steps[0].decisions.filter(({ reason }) => reason.endsWith("deeper than the limit of 1023"))).toHaveLength(1);
  expect((await load(bytes)).diagnostics()).toEqual([]);
});
