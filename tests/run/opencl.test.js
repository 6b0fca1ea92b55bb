// OpenCL.std's functions beside their definitions. lavapipe runs no kernels, so these are worked out in JavaScript.
import { readValue } from "spirv-inspector";
import { isClose, runCode } from "./support.js";

/** Applies each function to `x`, `y` and `z`, as many as its definition takes. One that stores gets a pointer too. */
async function differences(type, definitions, operands) {
  const entries = Object.entries(definitions);
  const calls = entries.map(
    (
      [name, { length }],
      index,
    ) => `%v${index} = OpExtInst %T %cl ${name} ${["%x", "%y", "%z"].slice(0, length).join(" ")} ${/sincos|fract|modf/.test(name) ? "%spare" : ""}
      %p${index} = OpPtrAccessChain %global %out %c${index}
      OpStore %p${index} %v${index}`,
  );
  const code = `OpCapability Addresses
    OpCapability Kernel
    %cl = OpExtInstImport "OpenCL.std"
    OpMemoryModel Physical32 OpenCL
    OpEntryPoint Kernel %main "main"
    ${["out", "x", "y", "z"].map((name) => `OpName %${name} "${name}"`).join("\n")}
    %void = OpTypeVoid
    ${type === "float" ? "%T = OpTypeFloat 32\n%index = OpTypeInt 32 0" : "%T = OpTypeInt 32 0"}
    %global = OpTypePointer CrossWorkgroup %T
    %local = OpTypePointer Function %T
    %signature = OpTypeFunction %void %global %T %T %T
    ${entries.map((_, index) => `%c${index} = OpConstant ${type === "float" ? "%index" : "%T"} ${index}`).join("\n")}
    %main = OpFunction %void None %signature
    %out = OpFunctionParameter %global
    ${["x", "y", "z"].map((name) => `%${name} = OpFunctionParameter %T`).join("\n")}
    %entry = OpLabel
    %spare = OpVariable %local Function
    ${calls.join("\n")}
    OpReturn
    OpFunctionEnd`;
  const found = [];
  for (const [x, y, z] of operands) {
    const { findings, outputs } = await runCode(code, {
      workgroupSize: [1],
      values: { out: { length: entries.length }, x, y, z },
    });
    expect(findings).toEqual([]);
    const ours = readValue(outputs[0].type, outputs[0].bytes);
    for (const [index, [name, definition]] of entries.entries()) {
      const expected =
        type === "float"
          ? definition(...[x, y, z].slice(0, definition.length))
          : Number(BigInt.asUintN(32, BigInt(definition(BigInt(x), BigInt(y), BigInt(z)))));
      if (!isClose(ours[index], expected, type === "float" ? 1e-6 : 0))
        found.push([name, x, y, z, ours[index], expected]);
    }
  }
  return found;
}

test("functions of floats", async () => {
  const { abs, PI } = Math;
  const alike =
    "acos acosh asin asinh atan atan2 atanh cbrt ceil cos cosh exp expm1 floor hypot log log10 log1p log2 pow sign sin sinh sqrt tan tanh trunc";
  const definitions = {
    ...Object.fromEntries(alike.split(" ").map((name) => [name, Math[name]])),
    ...{ fabs: abs, fmax: Math.max, fmin: Math.min, native_sin: Math.sin, half_log2: Math.log2, sincos: Math.sin },
    acospi: (x) => Math.acos(x) / PI,
    atan2pi: (x, y) => Math.atan2(x, y) / PI,
    cospi: (x) => Math.cos(x * PI),
    sinpi: (x) => Math.sin(x * PI),
    copysign: (x, y) => abs(x) * Math.sign(y),
    degrees: (x) => (x * 180) / PI,
    exp2: (x) => 2 ** x,
    exp10: (x) => 10 ** x,
    fdim: (x, y) => Math.max(x - y, 0),
    fma: (x, y, z) => x * y + z,
    mad: (x, y, z) => x * y + z,
    fmod: (x, y) => x % y,
    remainder: (x, y) => x - y * Math.round(x / y),
    fract: (x) => x - Math.floor(x),
    modf: (x) => x % 1,
    maxmag: (x, y) => (abs(x) > abs(y) ? x : y),
    minmag: (x, y) => (abs(x) < abs(y) ? x : y),
    mix: (x, y, z) => x + (y - x) * z,
    fclamp: (x, y, z) => Math.min(Math.max(x, y), z),
    native_recip: (x) => 1 / x,
    half_divide: (x, y) => x / y,
    round: (x) => Math.sign(x) * Math.round(abs(x)),
    rsqrt: (x) => x ** -0.5,
    step: (x, y) => Number(y >= x),
  };
  expect(
    await differences("float", definitions, [
      [0.375, -1.25, 0.5],
      [-2.5, 0.75, 1],
      [1.625, 0.5, 0.75],
    ]),
  ).toEqual([]);
});

test("functions of integers", async () => {
  const s = (x) => BigInt.asIntN(32, x);
  const within = (x, least, most) => [least, x, most].sort((a, b) => Number(a - b))[1];
  const size = (x) => (x < 0n ? -x : x);
  const definitions = {
    s_abs: (x) => size(s(x)),
    s_abs_diff: (x, y) => size(s(x) - s(y)),
    u_abs_diff: (x, y) => size(x - y),
    s_add_sat: (x, y) => within(s(x) + s(y), -(2n ** 31n), 2n ** 31n - 1n),
    s_sub_sat: (x, y) => within(s(x) - s(y), -(2n ** 31n), 2n ** 31n - 1n),
    u_add_sat: (x, y) => within(x + y, 0n, 2n ** 32n - 1n),
    u_sub_sat: (x, y) => within(x - y, 0n, x),
    s_hadd: (x, y) => (s(x) + s(y)) >> 1n,
    u_rhadd: (x, y) => (x + y + 1n) >> 1n,
    s_mul_hi: (x, y) => (s(x) * s(y)) >> 32n,
    u_mad_hi: (x, y, z) => ((x * y) >> 32n) + z,
    s_min: (x, y) => (s(x) < s(y) ? x : y),
    u_max: (x, y) => within(x, y, 2n ** 32n),
    clz: (x) => Math.clz32(Number(x)),
    popcount: (x) => x.toString(2).replaceAll("0", "").length,
    rotate: (x, y) => (x << (y % 32n)) | (x >> (32n - (y % 32n))),
    bitselect: (x, y, z) => (x & ~z) | (y & z),
    select: (x, y, z) => (z === 0n ? x : y),
  };
  expect(
    await differences("int", definitions, [
      [5, 9, 0],
      [0x7ffffff1, 0x7000_0003, 0xff00],
      [0x8000_0001, 0x25, 1],
      [0xffff_fff3, 0x8000_0000, 7],
    ]),
  ).toEqual([]);
});
