// Memory that WGSL cannot lay out or reach as SPIR-V does.
import { computeShader, read, write } from "../generator/assembly.js";
import { compileGlsl } from "../generator/compile.js";
import { spirvAs } from "../support/reference.js";
import { floatBits, nagaError, runAsWgsl, storage, translate, useWebGpu } from "./translate.js";

const gpu = useWebGpu();
const upTo = (length) => Array.from({ length }, (_, index) => index);
const lines = (count, line) => upTo(count).map(line).join("\n");

// Word n of the uniform buffer holds n, and `path` leads to the last float of the first member.
test.each([
  ["float[3]", "OpTypeArray %float %u3", "OpDecorate %Host ArrayStride 16", "%u2", 8],
  ["float3[2]", "OpTypeArray %v3 %u2", "OpDecorate %Host ArrayStride 16", "%u1 %u2", 6],
  ["float3x3", "OpTypeMatrix %v3 3", "OpMemberDecorate %C 0 ColMajor", "%u2 %u2", 10],
  ["row_major float2x3", "OpTypeMatrix %v3 2", "OpMemberDecorate %C 0 RowMajor", "%u1 %u2", 9],
  [
    "float3x3[2]",
    "OpTypeArray %m3 %u2",
    "OpMemberDecorate %C 0 ColMajor\nOpDecorate %Host ArrayStride 48",
    "%u1 %u2 %u2",
    22,
  ],
  ["struct { float[2] }", "OpTypeStruct %pair", "OpMemberDecorate %Host 0 Offset 0", "%u0 %u1", 4],
])("a cbuffer's member may lie in the padding at the end of a %s", async (name, type, annotation, path, last) => {
  const copy = (from, word) => `%at${word} = OpAccessChain %float_pointer %c ${from}
    %float${word} = OpLoad %float %at${word}\n%bits${word} = OpBitcast %uint %float${word}\n${write(`%bits${word}`, word)}`;
  const after = (last | 3) + 1;
  const code = computeShader({
    annotations: `${annotation}\n${name.includes("x") ? "OpMemberDecorate %C 0 MatrixStride 16" : ""}
      OpDecorate %pair ArrayStride 16\nOpDecorate %C Block\nOpDecorate %c DescriptorSet 0\nOpDecorate %c Binding 1
      ${[0, last + 1, after].map((word, member) => `OpMemberDecorate %C ${member} Offset ${word * 4}`).join("\n")}`,
    globals: `%v3 = OpTypeVector %float 3\n%m3 = OpTypeMatrix %v3 3\n%pair = OpTypeArray %float %u2\n%Host = ${type}
      %C = OpTypeStruct %Host %float %float\n%c_pointer = OpTypePointer Uniform %C\n%c = OpVariable %c_pointer Uniform
      %float_pointer = OpTypePointer Uniform %float`.replace(/%m3 = .*\n/, name === "float3x3" ? "" : "$&"),
    body: `${copy(`%u0 ${path}`, 0)}\n${copy("%u1", 1)}\n${copy("%u2", 2)}
      %whole = OpLoad %C %c\n%guest = OpCompositeExtract %float %whole 1\n%bits = OpBitcast %uint %guest\n${write("%bits", 3)}`,
  });
  const [result] = await runAsWgsl(gpu, [{ code, buffers: [storage([0, 0, 0, 0]), storage(floatBits(upTo(32)))] }]);
  expect(result).toEqual([floatBits([last, last + 1, after, last + 1]), expect.anything()]);
  expect(nagaError((await translate(code)).code)).toBe("");
});

test("whole values that need a function of their own need no language extension", async () => {
  const code = compileGlsl(
    `#version 450
    struct Bin { uint count; uint marks[2]; };
    layout(binding = 0, std140) buffer B { Bin bins[2]; uint at; } value[2];
    shared Bin index;
    void main() {
      uint at = value[0].at;
      atomicCompSwap(value[at].bins[at].count, 112, 7);
      index = value[at].bins[at];
      atomicAdd(index.count, 1);
      value[1 - at].bins[0] = index;
    }`,
    ["--target-env", "vulkan1.2"],
  );
  const first = [...upTo(24), 1, 0, 0, 0];
  const wgsl = await translate(code);
  expect([wgsl.unsupported, wgsl.code.includes("requires"), nagaError(wgsl.code)]).toEqual([[], false, ""]);
  const second = upTo(28).map((word) => word + 100);
  expect(await gpu.compute([{ wgsl, buffers: [storage(first), storage(second)] }])).toEqual([
    [first.with(0, 8).with(4, 116).with(8, 120), second.with(12, 7)],
  ]);
});

test("a member that is only stored atomically is an atomic", async () => {
  const code = compileGlsl(`#version 460
    #extension GL_KHR_memory_scope_semantics : require
    layout(binding = 0) buffer B { uint plain; uint flag; };
    void main() { atomicStore(flag, plain, gl_ScopeDevice, 0, gl_SemanticsRelaxed); }`);
  expect(await runAsWgsl(gpu, [{ code, buffers: [storage([7, 0])] }])).toEqual([[[7, 7]]]);
});

test("a built-in member of an anonymous block keeps its name", async () => {
  const { code } = await translate(
    compileGlsl(
      "#version 460\nlayout(location = 0) out float v; void main() { gl_Position = vec4(v = 1); }",
      [],
      "vert",
    ),
  );
  expect(code).toContain("@builtin(position) gl_Position: vec4f");
});

describe("no count of 64 matters", () => {
  test("to globals that are passed by pointer", async () => {
    const shader = (named) =>
      computeShader({
        globals: `%private = OpTypePointer Private %uint\n%takes = OpTypeFunction %void %private
          ${lines(130, (n) => `%g${n} = OpVariable %private Private`)}`,
        functions: `%take = OpFunction %void None %takes\n%given = OpFunctionParameter %private\n%t = OpLabel
          OpStore %given %u1\nOpStore %g${named} %u2\nOpReturn\nOpFunctionEnd
          %other = OpFunction %void None %takes\n%ignored = OpFunctionParameter %private\n%o = OpLabel\nOpReturn\nOpFunctionEnd
          %clear = OpFunction %void None %action\n%c = OpLabel\n${lines(130, (n) => `OpStore %g${n} %u0`)}\nOpReturn\nOpFunctionEnd`,
        body: lines(130, (n) => `%call${n} = OpFunctionCall %void ${n === 0 ? "%other" : "%take"} %g${n}`),
      });
    expect((await translate(shader(0))).unsupported).toEqual([]);
    expect((await translate(shader(100))).unsupported).toMatchObject([
      { reason: expect.stringContaining("two ways"), count: 1 },
    ]);
  });

  test("to the copies on the way to an atomic", async () => {
    const code = computeShader({
      body: `%p0 = OpAccessChain %word_pointer %io %u0 %u0\n${lines(100, (n) => `%p${n + 1} = OpCopyObject %word_pointer %p${n}`)}
        %old = OpAtomicIAdd %uint %p100 %u1 %u0 %u5`,
    });
    expect(await runAsWgsl(gpu, [{ code, buffers: [storage([2])] }])).toEqual([[[7]]]);
  });

  test("to early exits", async () => {
    const exit = (n) => `%b${n} = OpLabel\n${write(`%u${n}`, 1, n)}\n%is${n} = OpIEqual %bool %x %u${n}
      OpBranchConditional %is${n} %end %b${n + 1}`;
    const code = computeShader({
      body: `${read("%x", 0)}\n%go = OpINotEqual %bool %x %u999\nOpSelectionMerge %end None\nOpBranchConditional %go %b0 %end
        ${lines(200, exit)}\n%b200 = OpLabel\nOpBranch %end\n%end = OpLabel`,
    });
    const jobs = [1, 3, 4, 150, 500].map((stop) => ({ code, buffers: [storage([stop, 0])] }));
    expect((await runAsWgsl(gpu, jobs)).map((result) => result[0][1] ?? result)).toEqual([1, 3, 4, 150, 199]);
  });
});

describe.each([8, 16])("%i-bit integers", (width) => {
  const unsigned = (value) => Number(BigInt.asUintN(width, BigInt(value)));
  const signed = (value) => Number(BigInt.asIntN(width, BigInt(value)));
  const operations = {
    OpIAdd: (a, b) => a + b,
    OpIMul: (a, b) => a * b,
    OpUDiv: (a, b) => Math.trunc(unsigned(a) / unsigned(b)),
    OpSDiv: (a, b) => Math.trunc(signed(a) / signed(b)),
    OpSMod: (a, b) => signed(a) - signed(b) * Math.floor(signed(a) / signed(b)),
    OpShiftLeftLogical: (a) => a << 3,
    OpShiftRightLogical: (a) => unsigned(a) >>> 3,
    OpShiftRightArithmetic: (a) => signed(a) >> 3,
    UMin: (a, b) => Math.min(unsigned(a), unsigned(b)),
    SMin: (a, b) => Math.min(signed(a), signed(b)),
  };
  const shader = (body) =>
    computeShader({
      capabilities: [`Int${width}`],
      globals: `%un = OpTypeInt ${width} 0\n%sn = OpTypeInt ${width} 1\n%minus = OpConstant %sn -2`,
      body: `${read("%x", 0)}\n${read("%y", 1)}\n%una = OpUConvert %un %x\n%unb = OpUConvert %un %y
        %sna = OpSConvert %sn %x\n%snb = OpSConvert %sn %y\n${body}`,
    });

  test.each(Object.keys(operations))("%s wraps as they do", async (name) => {
    const types = name === "OpUDiv" ? ["un"] : ["un", "sn"];
    const line = (
      type,
      at,
    ) => `%r${at} = ${name.startsWith("Op") ? `${name} %${type}` : `OpExtInst %${type} %glsl ${name}`} %${type}a ${name.includes("Shift") ? "%u3" : `%${type}b`}
      %zero${at} = OpUConvert %uint %r${at}\n%sign${at} = OpSConvert %uint %r${at}
      ${write(`%zero${at}`, 2 + 2 * at)}\n${write(`%sign${at}`, 3 + 2 * at)}`;
    const code = spirvAs(shader(types.map(line).join("\n")));
    const pairs = [
      [0xfff0, 0x17],
      [0x7f7f, 0x8181],
      [5, 0x1fffd],
    ];
    const jobs = pairs.map((pair) => ({ code, buffers: [storage([...pair, ...types.flatMap(() => [0, 0])])] }));
    const expected = pairs.map((pair) => {
      const result = operations[name](...pair);
      return [[...pair, ...types.flatMap(() => [unsigned(result), signed(result) >>> 0])]];
    });
    expect(await runAsWgsl(gpu, jobs)).toEqual(expected);
  });

  test("compare by their bits, whatever their types", async () => {
    const code = shader(`%same = OpIEqual %bool %una %minus\n%r = OpSelect %uint %same %u1 %u0\n${write("%r", 1)}`);
    expect(await runAsWgsl(gpu, [{ code, buffers: [storage([0xfffe, 0])] }])).toEqual([[[0xfffe, 1]]]);
  });

  test("are refused where 32 bits would give another result", async () => {
    const { unsupported } = await translate(shader(`%n = OpBitCount %uint %sna\n${write("%n", 1)}`));
    expect(unsupported).toMatchObject([{ reason: `WGSL has no ${width}-bit integers` }]);
  });
});
