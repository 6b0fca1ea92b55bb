// Instructions whose WGSL is not the obvious one, checked by running them.
import { computeShader, read, write } from "../generator/assembly.js";
import { compileGlsl } from "../generator/compile.js";
import { spirvAs } from "../support/reference.js";
import { expectSameBuffers, floatBits, runAsWgsl, storage, translate, useWebGpu } from "./translate.js";

const gpu = useWebGpu();
const [nan, infinity] = floatBits([Number.NaN, Number.POSITIVE_INFINITY]);
const bits = (value) => floatBits([value])[0];

/** `lines` make %result, a uint, from %x and %y, which are also there as %sx and %sy, and as %fx and %fy. */
function binaryShader(lines, parts = {}) {
  const views = ["x", "y"].map((name) => `%s${name} = OpBitcast %int %${name}\n%f${name} = OpBitcast %float %${name}`);
  const body = [read("%x", 0), read("%y", 1), ...views, lines, write("%result", 2)].join("\n");
  return computeShader({ ...parts, body });
}

const viaInt = (text) => `%r = ${text}\n%result = OpBitcast %uint %r`;
const viaBool = (text) => `%r = ${text}\n%result = OpSelect %uint %r %u1 %u0`;
const part = (text, index) => `%r = ${text}\n%result = OpCompositeExtract %uint %r ${index}`;
const globals = "%Pair = OpTypeStruct %uint %uint";

test.each([
  ["%result = OpSDiv %uint %x %y", -7, 2, -3],
  ["%result = OpSRem %uint %x %y", -7, 2, -1],
  ["%result = OpSMod %uint %x %y", -7, 2, 1],
  ["%result = OpSMod %uint %x %sy", 7, -2, -1],
  ["%result = OpSMod %uint %x %y", 2147483646, 2147483647, 2147483646],
  ["%result = OpIAdd %uint %sx %i_1", 5, 0, 4],
  ["%result = OpSNegate %uint %x", 5, 0, -5],
  ["%result = OpShiftRightArithmetic %uint %x %sy", -16, 2, -4],
  [viaInt("OpShiftRightLogical %int %sx %i28"), -16, 0, 15],
  [viaBool("OpSLessThan %bool %x %y"), -1, 0, 1],
  [viaBool("OpULessThan %bool %sx %sy"), -1, 0, 0],
  [viaBool("OpIEqual %bool %x %i_1"), -1, 0, 1],
  ["%result = OpExtInst %uint %glsl SMax %x %y", -1, 3, 3],
  [viaInt("OpExtInst %int %glsl UMax %sx %sy"), -1, 3, -1],
  ["%result = OpExtInst %uint %glsl SAbs %x", -9, 0, 9],
  ["%result = OpExtInst %uint %glsl FindSMsb %x", -9, 0, 3],
  ["%result = OpBitFieldSExtract %uint %x %i4 %sy", 0xf0, 4, -1],
  ["%result = OpConvertFToS %uint %fx", bits(-2.5), 0, -2],
  [viaInt("OpConvertSToF %float %x"), -2, 0, bits(-2)],
  [viaInt("OpConvertUToF %float %sx"), -(2 ** 31), 0, bits(2 ** 31)],
  [viaInt("OpFRem %float %fx %fy"), bits(-7), bits(4), bits(-3)],
  [viaInt("OpFMod %float %fx %fy"), bits(-7), bits(4), bits(1)],
  [viaBool("OpFOrdNotEqual %bool %fx %fy"), nan, 0, 0],
  [viaBool("OpFUnordEqual %bool %fx %fy"), nan, 0, 1],
  [viaBool("OpFUnordLessThan %bool %fx %fy"), bits(2), bits(1), 0],
  [viaBool("OpIsNan %bool %fx"), nan, 0, 1],
  [viaBool("OpIsNan %bool %fx"), infinity, 0, 0],
  [viaBool("OpIsInf %bool %fx"), infinity, 0, 1],
  [part("OpIAddCarry %Pair %x %y", 1), -1, 2, 1],
  [part("OpISubBorrow %Pair %x %y", 1), 1, 2, 1],
  [part("OpUMulExtended %Pair %x %y", 1), -1, -1, -2],
  [part("OpSMulExtended %Pair %x %y", 1), -2000000000, 2000000000, -931322575],
  [part("OpSMulExtended %Pair %x %y", 0), -3, 5, -15],
  [viaInt("OpExtInst %float %glsl Normalize %fx"), bits(-4), 0, bits(-1)],
  [viaInt("OpExtInst %float %glsl Reflect %fx %f1"), bits(3), 0, bits(-3)],
])("%s of %d and %d", async (lines, x, y, expected) => {
  const job = { code: spirvAs(binaryShader(lines, { globals })), buffers: [storage([x, y, 0])] };
  expect(await runAsWgsl(gpu, [job])).toEqual([[[x >>> 0, y >>> 0, expected >>> 0]]]);
});

test.each([
  "%result = OpUDiv %uint %x %u0",
  "%result = OpSRem %uint %i_2147483648 %i_1",
  "%result = OpShiftLeftLogical %uint %x %u32",
  "%result = OpShiftLeftLogical %uint %u4000000000 %u4",
  "%result = OpIAdd %uint %i2147483647 %i1",
  "%result = OpBitFieldUExtract %uint %x %u30 %u8",
  "%result = OpBitFieldInsert %uint %x %y %u33 %u0",
  "%result = OpExtInst %uint %glsl UClamp %x %u5 %u1",
  "%result = OpConvertFToU %uint %f_1",
  "%r = OpCopyObject %int %i_1\n%result = OpBitcast %uint %r",
  "%r = OpCompositeConstruct %two %u1 %u2\n%result = OpVectorExtractDynamic %uint %r %u2",
  "%r = OpCopyObject %int %i_1\n%at = OpAccessChain %word_pointer %io %u0 %r\n%result = OpLoad %uint %at",
  viaInt("OpFDiv %float %f1 %f0"),
  viaInt("OpFMul %float %greatest %f2"),
  viaInt("OpFAdd %float %fx %infinity"),
  viaInt("OpBitcast %float %u2143289344"),
  viaInt("OpExtInst %float %glsl Sqrt %f_1"),
  viaInt("OpExtInst %float %glsl SmoothStep %f1 %f1 %fx"),
  viaInt("OpExtInst %float %glsl Ldexp %fx %i200"),
  viaInt("OpQuantizeToF16 %float %greatest"),
  "%result = OpUDiv %uint %x %zero_by_default",
  viaInt("OpIAdd %int %sx %quotient"),
])("WGSL does not get to reject the constants in %s", async (lines) => {
  const code = spirvAs(
    binaryShader(lines, {
      annotations: "OpDecorate %zero_by_default SpecId 0",
      globals: `%two = OpTypeVector %uint 2
%greatest = OpConstant %float 0x1.fffffep+127
%infinity = OpConstant %float 0x1p+128
%zero_by_default = OpSpecConstant %uint 0
%quotient = OpSpecConstantOp %int SDiv %i1 %zero_by_default`,
    }),
  );
  expect(await runAsWgsl(gpu, [{ code, buffers: [storage([1, 2, 0])] }])).toEqual([[[1, 2, expect.any(Number)]]]);
});

test("16-bit floats are rounded after each operation without shader-f16, and are native with it", async () => {
  const lines = "%half_x = OpFConvert %half %fx\n%sum = OpFAdd %half %half_x %one\n%wide = OpFConvert %float %sum";
  const parts = { capabilities: ["Float16"], globals: "%half = OpTypeFloat 16\n%one = OpConstant %half 1" };
  const code = spirvAs(binaryShader(`${lines}\n%result = OpBitcast %uint %wide`, parts));
  const [[words]] = await runAsWgsl(gpu, [{ code, buffers: [storage([bits(4096), 0, 0])] }]);
  expect(words[2]).toBe(bits(4096));
  const native = await translate(code, { f16: true });
  expect(native.code).toMatch(/^enable f16;.*f32\(f16\(.*\) \+ 1\.0h\)/s);
  expect(native.hostNotes.map((note) => note.code)).toEqual(["shader-f16"]);
});

const glsl = (source, target = "vulkan1.2") => compileGlsl(`#version 450\n${source}`, ["--target-env", target]);
const counting = (length) => Array.from({ length }, (_, index) => index + 1);

test.each([
  [
    "matrix inverses",
    `layout(binding = 0) buffer B { mat4 a; mat3 b; mat2 c; };
    void main() { a = inverse(a) + 0.5; b = inverse(b) + 0.5; c = inverse(c) + 0.5; }`,
    floatBits([1, 2, 3, 1, 2, 5, 7, 4, 1, 5, 7, 9, 3, 7, 12, 10, 1, 2, 3, 0, 0, 1, 4, 0, 5, 6, 0, 0, 4, 2, 7, 4]),
  ],
  [
    "modf, frexp and ldexp",
    `layout(binding = 0) buffer B { vec2 v; vec2 whole; ivec2 power; vec2 rest; };
    void main() { rest = modf(v, whole) + frexp(v, power); v = ldexp(v, power); }`,
    floatBits([5.25, -12.5, 0, 0, 0, 0, 0, 0]),
  ],
  [
    "atomics beside plain accesses to the same words",
    `layout(local_size_x = 8) in;
    struct Bin { uint count; float weight; };
    layout(binding = 0) buffer B { uvec2 flags; int least; uint winner; Bin bins[2]; Bin copy; };
    void main() {
      uint id = gl_LocalInvocationIndex;
      atomicAdd(bins[id % 2].count, id); atomicOr(flags.y, 1u << id); atomicMin(least, -int(id));
      atomicCompSwap(winner, 4u + id * 100u, 77u);
      memoryBarrierBuffer(); barrier();
      if (id == 0) { copy = bins[1]; bins[0] = Bin(copy.count + flags.x, 2.0); }
    }`,
    counting(10),
  ],
  [
    "a reduction through workgroup memory",
    `layout(local_size_x = 8) in;
    layout(constant_id = 0) const uint size = 4;
    layout(binding = 0) buffer B { uint values[]; };
    shared uint sums[size * 2];
    shared uint visits;
    void settle() { barrier(); }
    void main() {
      uint id = gl_LocalInvocationIndex;
      if (id == 0) visits = 0;
      sums[id] = values[id];
      for (uint step = size + gl_WorkGroupID.x; step > 0; step /= 2) {
        settle();
        if (id < step) { sums[id] += sums[id + step]; atomicAdd(visits, 1); }
      }
      settle();
      values[id] = sums[0] * visits + values.length();
    }`,
    counting(8),
  ],
  [
    "a column of a row-major matrix that is stored from the matrix itself",
    `layout(binding = 0, row_major) buffer B { mat3x2 m[2]; int at; };
    void main() { m[at % 2][at % 3] = m[1][1].yx + m[1][2]; }`,
    [...floatBits(counting(16)), 1, 0, 0, 0],
  ],
  [
    "hints for an optimiser",
    `#extension GL_EXT_expect_assume : require
    layout(binding = 0) buffer B { uint a; uint b; };
    void main() { assumeEXT(a < 9); b = expectEXT(a, 5) + b; }`,
    counting(2),
  ],
  [
    "a choice between structs, and pointers as arguments",
    `struct S { uint a[2]; vec2 b; };
    layout(binding = 0) buffer B { S first; S second; };
    void swap(inout uint a, inout uint b) { uint t = a; a = b; b = t; }
    void main() { S x = first, y = second; S s = x.a[0] > 0 ? y : x; swap(s.a[0], s.a[1]); first = s; }`,
    counting(8),
  ],
])("%s", (name, source, words) => expectSameBuffers(gpu, [{ name, code: glsl(source), buffers: [storage(words)] }]));

test("specialization constants are overrides, and so are the workgroup size and what is computed from them", async () => {
  const code = glsl(`layout(local_size_x_id = 3) in;
    layout(constant_id = 1) const int scale = 2;
    layout(constant_id = 2) const bool negates = false;
    const int factor = negates ? -scale * 10 : scale;
    const ivec2 pair = ivec2(factor, scale);
    layout(binding = 0) buffer B { int values[]; };
    void main() { values[gl_LocalInvocationIndex] = pair[gl_LocalInvocationIndex % 2]; }`);
  const buffers = [storage([0, 0, 0, 0])];
  const jobs = [{}, { 1: 5, 2: 1, 3: 3 }].map((constants) => ({ code, buffers, constants }));
  expect(await runAsWgsl(gpu, jobs)).toEqual([[[2, 0, 0, 0]], [[-50 >>> 0, 5, -50 >>> 0, 0]]]);
});

test("an array of buffers becomes a binding for each element, chosen by a switch", async () => {
  const wgsl = await translate(
    glsl(`layout(binding = 0) buffer B { uint at; uint value; } items[3];
    void main() { items[items[0].at].value += items[items[1].at].value; }`),
  );
  expect(wgsl.resources.map(({ element, binding }) => [element, binding])).toEqual([
    [0, 0],
    [1, 601],
    [2, 602],
  ]);
  const buffers = [storage([2, 10]), storage([1, 20]), storage([0, 30])];
  expect(await gpu.compute([{ wgsl, buffers }])).toEqual([
    [
      [2, 10],
      [1, 20],
      [0, 50],
    ],
  ]);
});

test("a built-in input without a name is called after the built-in", async () => {
  const source = "layout(binding = 0) buffer B { uint value; }; void main() { value = gl_WorkGroupID.y; }";
  const { code } = await translate(compileGlsl(`#version 450\n${source}`, ["-g0"]));
  expect(code).toContain("@builtin(workgroup_id) workgroup_id: vec3u");
  expect(code).toContain("= workgroup_id.y;");
});
