// Each operation on seeded operands, beside lavapipe: integers exactly, and floats within Vulkan's precision.
import { seeded } from "../support/random.js";
import { runOnVulkan } from "../vulkan/runner.js";
import { floatsOf, glsl, isClose, lavapipeSubgroupSize, runJob } from "./support.js";

const invocations = 64;

/** Each expression becomes a `result`, which is four words. `operands` gives the twelve words of one invocation. */
function jobFor({ prelude, expressions, result, operands, declarations = "" }) {
  const code = glsl(`layout(local_size_x = ${invocations}) in;
    layout(binding = 0) readonly buffer In { uvec4 operands[]; };
    layout(binding = 1) buffer Out { uvec4 results[]; };
    ${declarations}
    void main() {
      uint i = gl_LocalInvocationIndex, n = i * ${expressions.length};
      uvec4 p = operands[i * 3], q = operands[i * 3 + 1], r = operands[i * 3 + 2];
      ${prelude}
      ${expressions.map((text) => `results[n++] = ${result(text)};`).join("\n")}
    }`);
  const random = seeded(expressions.length);
  const words = Uint32Array.from({ length: invocations * 12 }, () => operands(random));
  const results = new Uint32Array(invocations * expressions.length * 4);
  return { code, buffers: [words, results].map((contents) => ({ kind: "storage", words: contents })) };
}

/** The expressions whose results differ, each with the first two values that do. */
async function differences(family, request) {
  const job = jobFor(family);
  const [[, theirs]] = runOnVulkan([job]);
  const { findings, words } = await runJob(job, request);
  expect(findings).toEqual([]);
  expect(theirs.some((word) => word !== 0)).toBe(true);
  const { expressions, tolerance } = family;
  const [ours, expected] = [words[1], theirs].map((all) => (tolerance ? floatsOf(all) : all));
  const found = {};
  for (const [at, value] of ours.entries()) {
    if (!isClose(value, expected[at], tolerance ?? 0))
      found[expressions[(at >> 2) % expressions.length]] ??= [value, expected[at]];
  }
  return found;
}

const list = (text) =>
  text
    .split(/[;\n]/)
    .map((part) => part.trim())
    .filter(Boolean);
const edges = [0, 1, 0x7f, 0x80, 0x7fff, 0x8000, 0x7fffffff, 0x80000000, 0xffffffff];
const anyWord = (random) => (random.chance(0.3) ? random.pick(edges) : random.word());
const smallFloat = (random) => new Uint32Array(Float32Array.of((random.below(1800) - 900.5) / 1000).buffer)[0];

test.each(["int8_t", "uint8_t", "int16_t", "uint16_t", "int", "uint", "int64_t", "uint64_t"])(
  "integers of type %s",
  async (T) => {
    const width = Number(/\d+/.exec(T) ?? 32);
    const family = {
      prelude: `${T} a = ${T}(pack64(p.xy)), b = ${T}(pack64(q.xy)), s = ${T}(r.x % ${width}), d = ${T}(r.y % 100 + 2);`,
      expressions:
        list(`a + b; a - b; a * b; -a; ~a; a & b; a | b; a ^ b; a / d; a % d; a / -d; a << s; a >> s; a >> 3; a << 5
      a < b; a <= b; a > b; a >= b; a == b; a != b; min(a, b); max(a, b); clamp(a, s, s + d / ${T}(2)); a / ${T}(8); a % ${T}(8)
      int8_t(a); uint8_t(a); int16_t(a); uint16_t(a); int(a); uint(a); floatBitsToUint(float(a)); doubleBitsToUint64(double(a))
      ${T.startsWith("int") ? "abs(a); sign(a); a % -d" : ""}`),
      result: (text) => `uvec4(unpack32(uint64_t(${text})), 0, 0)`,
      operands: anyWord,
    };
    expect(await differences(family)).toEqual({});
  },
);

test("bits, wide products and repacking", async () => {
  const family = {
    prelude: "uvec4 u, v; ivec4 j, k; int o = int(r.x % 17), c = int(r.y % 17);",
    expressions:
      list(`bitCount(p); findLSB(p); findMSB(p); findMSB(ivec4(p)); bitfieldReverse(p); bitfieldExtract(p, o, c)
      bitfieldExtract(ivec4(p), o, c); bitfieldInsert(p, q, o, c); uaddCarry(p, q, u); u; usubBorrow(p, q, v); v
      (umulExtended(p, q, u, v), u); v; (imulExtended(ivec4(p), ivec4(q), j, k), j); k; unpack8(p.x); unpack8(int(p.x))
      pack32(u8vec4(p)); pack32(u16vec2(p)); unpack16(pack64(p.xy)); p[r.x % 4]; (p + q)[r.x % 4]; mix(p, q, lessThan(p, r))
      unpackDouble2x32(packDouble2x32(p.xy >> 2)).xyxy; any(lessThan(p, q)); all(lessThan(p, q))`),
    result: (text) => `uvec4(${text})`,
    operands: anyWord,
  };
  expect(await differences(family)).toEqual({});
});

const algebra = `a + b; a - b; a * b; a / w; -a; mod(a * S(8), V(0.75)); abs(a); sign(a); floor(a * S(4)); ceil(a * S(4))
  trunc(a * S(4)); roundEven(a * S(4)); round(a * S(3)); fract(a); min(a, b); max(a, b); clamp(a, S(-0.5), S(0.25)); mix(a, b, c)
  step(a, b); smoothstep(V(-1), w, a); fma(a, b, c); sqrt(w); inversesqrt(w); length(a); distance(a, b); dot(a, b)
  V(cross(a.xyz, b.xyz), 0); normalize(a); faceforward(a, b, c); reflect(a, b); refract(normalize(a), normalize(b), S(0.5))
  modf(a * S(4), t); t; frexp(a, e); e; ldexp(a, ivec4(r % 4)); lessThan(a, b); greaterThanEqual(a, b); notEqual(a, b)
  ivec4(a * S(16)); uvec4(w * S(16)); isnan(a); isinf(a); m * a; a * m; (m * m)[1]; transpose(m)[2]; outerProduct(a, b)[3]`;
const matrices = "determinant(m); inverse(m)[0]; inverse(m)[3]; inverse(mat3(m))[1].xyzz; inverse(mat2(m))[1].xyxy";
const transcendental = `sin(a * S(3)); cos(a * S(3)); tan(a); asin(a); acos(a); atan(a); atan(a, b); sinh(a); cosh(a); tanh(a)
  asinh(a); acosh(w + S(1)); atanh(a); pow(w, b); exp(a); log(w); exp2(a); log2(w); radians(a); degrees(a)`;
const packing = ["Unorm4x8", "Snorm4x8", "Unorm2x16", "Snorm2x16", "Half2x16"]
  .map((form) =>
    form.includes("4x") ? `unpack${form}(pack${form}(a * 1.5))` : `unpack${form}(pack${form}(a.xy * 1.5)).xyxy`,
  )
  .join(";");

// Vulkan allows sin and cos an error of 2^-11, and inverse trigonometry 4,096 units in the last place.
test.each([
  ["float", "arithmetic", 1e-5, "", `${algebra}; ${matrices}; ${packing}`],
  ["float", "functions", 2 ** -11, "", transcendental],
  ["double", "arithmetic", 1e-7, "d", `${algebra}; ${matrices}`],
  ["float16_t", "arithmetic and functions", 1e-2, "f16", `${algebra}; ${transcendental}`],
])("%s %s, within %d", async (S, _, tolerance, prefix, expressions) => {
  const family = {
    declarations: `#define S ${S}\n#define V ${prefix}vec4\n`,
    prelude: `V a = V(uintBitsToFloat(p)), b = V(uintBitsToFloat(q)), c = V(uintBitsToFloat(r)), w = abs(b) + S(0.5), t; ivec4 e;
      ${prefix}mat4 m = ${prefix}mat4(a, b, c, a * b) + ${prefix}mat4(4);`,
    expressions: list(expressions),
    result: (text) => `floatBitsToUint(vec4(${text}))`,
    operands: smallFloat,
    tolerance,
  };
  expect(await differences(family)).toEqual({});
});

test("subgroup operations, also where only some lanes are active", async () => {
  const subgroupSize = lavapipeSubgroupSize();
  const scans = ["", "Inclusive", "Exclusive"].flatMap((scan) => [
    ...["Add", "Mul", "Min", "Max", "And", "Or", "Xor"].map((name) => `subgroup${scan}${name}(p.x)`),
    ...["Min", "Max"].map((name) => `subgroup${scan}${name}(int(p.x))`),
    `subgroup${scan}Add(float(p.x & 15))`,
    `subgroup${scan}Xor(t)`,
  ]);
  const anywhere =
    list(`subgroupElect(); subgroupAll(t); subgroupAny(t); subgroupAllEqual(p.x >> 31); subgroupBroadcastFirst(p)
    subgroupBallot(t); subgroupBallotBitCount(subgroupBallot(t)); subgroupBallotExclusiveBitCount(subgroupBallot(t))
    subgroupBallotInclusiveBitCount(subgroupBallot(t)); subgroupBallotFindLSB(subgroupBallot(true))
    subgroupBallotFindMSB(subgroupBallot(true)); subgroupBallotBitExtract(subgroupBallot(t), 2); subgroupClusteredAdd(p.x, 4)`);
  const together = list(`subgroupBroadcast(p, 3); subgroupShuffle(p, q.x % gl_SubgroupSize); subgroupShuffleXor(p, 3)
    l > 0 ? up : 0; l == 0 ? down : 0; subgroupQuadBroadcast(p, 2); subgroupQuadSwapHorizontal(p); subgroupQuadSwapVertical(p)
    subgroupQuadSwapDiagonal(p); subgroupInverseBallot(uvec4(5)); gl_SubgroupID; gl_NumSubgroups; gl_SubgroupEqMask
    gl_SubgroupGeMask; gl_SubgroupGtMask; gl_SubgroupLeMask; gl_SubgroupLtMask`);
  const family = {
    prelude:
      "bool t = (q.y & 4) != 0; uint l = gl_SubgroupInvocationID, up = subgroupShuffleUp(p.x, 1), down = subgroupShuffleDown(p.x, 2);",
    expressions: [
      ...together,
      ...[...scans, ...anywhere].flatMap((text) => [text, `(r.x & 2) != 0 ? uvec4(${text}) : q`]),
    ],
    result: (text) => `uvec4(${text})`,
    operands: anyWord,
  };
  expect(await differences(family, { subgroupSize })).toEqual({});
});

test("atomics on workgroup memory, between barriers", async () => {
  const updates =
    list(`atomicAdd(u, p.x); atomicMin(u, p.x | 16); atomicMax(u, p.x >> 1); atomicAnd(u, p.x | ~i); atomicOr(u, p.x & i)
    atomicXor(u, p.x); atomicMin(s, int(p.x) / 2); atomicMax(s, int(p.x) / 2); atomicAdd(w, pack64(p.xy)); atomicAdd(f, float(i))
    atomicCompSwap(u, i + 1000, i); atomicExchange(u, 7)`);
  const family = {
    declarations: `shared uint u; shared int s; shared uint64_t w; shared float f;
      void reset() { barrier(); if (gl_LocalInvocationIndex == 0) { u = 1023; s = 5; w = 9; f = 0; } barrier(); }`,
    prelude: "",
    expressions: updates,
    result: (text) => `(reset(), ${text}, barrier(), uvec4(u, s, w >> 16, f))`,
    operands: anyWord,
  };
  expect(await differences(family)).toEqual({});
});
