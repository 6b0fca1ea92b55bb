// What the caller can ask for, run on a device that has every feature of the software adapter.
import { load } from "spirv-inspector";
import { compileGlsl } from "../generator/compile.js";
import { fixtureText } from "../support/fixtures.js";
import { floatBits, nagaError, runAsWgsl, storage, translate, useWebGpu } from "./translate.js";

const gpu = useWebGpu({ allFeatures: true });
const glsl = (stage, source) => compileGlsl(`#version 460\n${source}`, ["--target-env", "vulkan1.2"], stage);
const position = "void main() { gl_Position = vec4(0); }";
const colour = "layout(location = 0) out vec4 colour;";
const subgroups = ["basic", "vote", "ballot", "shuffle", "shuffle_relative", "arithmetic", "quad"]
  .map((name) => `#extension GL_KHR_shader_subgroup_${name} : require\n`)
  .join("");

test.each([
  [
    "clip-distances",
    "vert",
    "void main() { gl_ClipDistance[1] = 0.5; }",
    "clip_distances) gl_ClipDistance: array<f32, 2>",
  ],
  ["primitive-index", "frag", `${colour} void main() { colour = vec4(gl_PrimitiveID); }`, "@builtin(primitive_index)"],
  ["subgroups", "frag", `${subgroups}${colour} void main() { colour = subgroupAdd(gl_FragCoord); }`, "subgroupAdd("],
  [
    "subgroups",
    "comp",
    `${subgroups}shared uint n; void main() { n = gl_SubgroupID + gl_NumSubgroups; }`,
    "subgroup_id",
  ],
  [
    "texture-formats-tier1",
    "comp",
    "layout(binding = 0, rg16f) uniform image2D picture; void main() { imageStore(picture, ivec2(0), vec4(1)); }",
    "<rg16float, write>",
  ],
  [
    "dual-source-blending",
    "frag",
    `layout(location = 0, index = 0) out vec4 colour; layout(location = 0, index = 1) out vec3 factor;
    void main() { colour = vec4(1); factor = vec3(0.5); }`,
    "@location(0) @blend_src(1) factor: vec4f",
  ],
])("%s is used in a %s shader only on request", async (feature, stage, source, expected) => {
  const module = glsl(stage, source);
  const without = await translate(module);
  expect(without.features).toEqual([feature]);
  expect(without.unsupported.length).toBeGreaterThan(0);
  for (const { reason } of without.unsupported) expect(reason).toContain(`optional feature ${feature}`);

  const { code, unsupported, features, hostNotes } = await translate(module, {
    features: [feature, "timestamp-query"],
  });
  expect([unsupported, features]).toEqual([[], [feature]]);
  expect(hostNotes.map((note) => note.code)).toContain(feature);
  expect(code).toContain(expected);
  // The software adapter lacks some features. Chromium still compiles the formats of the first tier without theirs.
  const suitsChromium = gpu.features.includes(feature) || feature.startsWith("texture");
  expect(suitsChromium ? await gpu.compile([code]) : [nagaError(code)]).toEqual([""]);
});

test("two blend sources are never shown as one vector", async () => {
  const text = fixtureText("cases/wgsl/dual-source-blend-outputs.spvasm");
  for (const features of [[], ["dual-source-blending"]]) {
    const { code } = await translate(text, { features });
    expect(code).toMatch(/@location\(0\) @blend_src\(0\) colour: vec4f,\s+@location\(0\) @blend_src\(1\) coverage/);
  }
});

// No device has subgroups of fewer than four invocations. `x` is 3, 1, 4 and 2.
test.each([
  ["uint(subgroupElect())", [1, 0, 0, 0]],
  ["uint(subgroupAll(x > 1)) + 2 * uint(subgroupAny(x > 3))", [2, 2, 2, 2]],
  ["uint(subgroupAllEqual(uvec2(1, x))) + 2 * uint(subgroupAllEqual(x > 0))", [2, 2, 2, 2]],
  ["subgroupBroadcast(x, 2) * 10 + subgroupBroadcastFirst(x)", [43, 43, 43, 43]],
  ["uint(subgroupShuffle(x > 2, 3 - lane))", [0, 1, 0, 1]],
  ["subgroupShuffleXor(x, 1) * 10 + subgroupShuffleXor(x, x - 1)", [14, 31, 21, 44]],
  ["subgroupShuffleUp(x, lane) * 10 + subgroupShuffleDown(x, 3 - lane)", [32, 32, 32, 32]],
  ["subgroupInclusiveAdd(x) * 100 + subgroupExclusiveMul(x)", [301, 403, 803, 1012]],
  ["uint(subgroupMin(int(x) - 2) + 5) * 10 + subgroupXor(x)", [44, 44, 44, 44]],
  ["uint(subgroupMax(float(x))) * 10 + uint(subgroupXor(x > 1))", [41, 41, 41, 41]],
  ["subgroupBallot(x > 1).x", [13, 13, 13, 13]],
  ["subgroupBallotExclusiveBitCount(odd) * 10 + subgroupBallotInclusiveBitCount(odd)", [1, 12, 22, 22]],
  [
    "subgroupBallotBitCount(odd) * 100 + subgroupBallotFindLSB(~odd) * 10 + subgroupBallotFindMSB(odd)",
    [221, 221, 221, 221],
  ],
  ["uint(subgroupInverseBallot(odd)) * 10 + uint(subgroupBallotBitExtract(odd, 3 - lane))", [10, 10, 1, 1]],
  ["subgroupQuadSwapDiagonal(x) * 10 + subgroupQuadBroadcast(x, 1)", [21, 41, 11, 31]],
])("%s", async (expression, expected) => {
  const code = glsl(
    "comp",
    `${subgroups}layout(local_size_x = 4) in; layout(binding = 0) buffer B { uint words[]; };
    void main() {
      uint lane = gl_SubgroupInvocationID, x = words[lane];
      uvec4 odd = subgroupBallot(x % 2 == 1);
      words[lane] = ${expression};
    }`,
  );
  const job = { code, buffers: [storage([3, 1, 4, 2])], options: { features: ["subgroups"] } };
  expect(await runAsWgsl(gpu, [job])).toEqual([[expected]]);
});

// The software adapter has no 16-bit floats, so the function that rounds is run by itself.
test.each([
  ["RTZ", [1.0009, -1.0009, 70000, 2049, 2 ** -24 * 1.9], [1, -1, 65504, 2048, 2 ** -24]],
  [
    "RTE",
    [1.0009, 2049, 2051, 0.1, Number.POSITIVE_INFINITY],
    [1 + 2 ** -10, 2048, 2052, 0.0999755859375, Number.POSITIVE_INFINITY],
  ],
  ["RTP", [1.0001, -1.0009, -70000, 2, 1e-20], [1 + 2 ** -10, -1, -65504, 2, 2 ** -24]],
  ["RTN", [1.0009, -1.0001, 70000, 2, 0], [1, -1 - 2 ** -10, 65504, 2, 0]],
])("a conversion to 16 bits rounds as %s says", async (mode, floats, halves) => {
  const text = fixtureText("cases/wgsl/rounding-mode.spvasm").replace(/(%[zn] FPRoundingMode) RT./g, `$1 ${mode}`);
  const wgsl = await translate(text, { f16: true });
  expect([wgsl.unsupported, nagaError(wgsl.code)]).toEqual([[], ""]);
  expect(wgsl.code.match(/= f16\(round_to_half_f32\(/g)).toHaveLength(2);
  const code = `@group(0) @binding(0) var<storage, read_write> values: array<f32>;
    @compute @workgroup_size(5) fn main(@builtin(local_invocation_index) at: u32) { values[at] = round_to_half_f32(values[at]); }
    ${wgsl.code.slice(wgsl.code.indexOf("fn round_to_half"))}`;
  const job = { wgsl: { ...wgsl, code }, buffers: [storage(floatBits(floats))] };
  expect(await gpu.compute([job])).toEqual([[floatBits(halves)]]);
});

test("constants that are given are fixed, with all that is computed from them, and the rest stay overrides", async () => {
  const module = await load(
    glsl(
      "comp",
      `layout(constant_id = 0) const int count = 1; layout(constant_id = 1) const bool negates = false;
      layout(constant_id = 2) const float scale = 1; layout(binding = 0) buffer B { int total; };
      void main() { int items[count * 2]; total = int(scale * items.length()) * (negates ? -1 : 1); }`,
    ),
  );
  const wgsl = module.toWgsl({ specialization: { 0: 3, 1: true, 9: 1 } });
  expect(wgsl.specializationConstants.map(({ id, ...rest }) => rest).sort((a, b) => a.specId - b.specId)).toEqual([
    { specId: 0, type: "i32", value: 3 },
    { specId: 1, type: "bool", value: true },
    { specId: 2, type: "f32", value: 1, key: "2" },
  ]);
  expect(await gpu.compute([{ wgsl, buffers: [storage([0])], constants: { 2: 2.5 } }])).toEqual([[[-15 >>> 0]]]);
  for (const value of [1.5, 2 ** 32, "3", Number.NaN])
    expect(() => module.toWgsl({ specialization: { 0: value } })).toThrow(/value for SpecId 0 must be/);
});

test("a storage image takes the caller's format, also where it is passed on", async () => {
  const module = await load(
    glsl(
      "comp",
      `layout(binding = 0) writeonly uniform image2D picture;
      void clear(writeonly image2D target) { imageStore(target, ivec2(0), vec4(1)); } void main() { clear(picture); }`,
    ),
  );
  const { unsupported, openFormats } = module.toWgsl();
  const id = module.idOf("picture");
  expect(unsupported[0].reason).toContain("imageFormats");
  expect(openFormats).toEqual([{ id, formats: expect.arrayContaining(["rgba8unorm", "r16float", "bgra8unorm"]) }]);
  const translations = openFormats[0].formats.map((format) =>
    module.toWgsl({ features: ["texture-formats-tier2", "bgra8unorm-storage"], imageFormats: { [id]: format } }),
  );
  expect(translations.flatMap((it) => it.unsupported)).toEqual([]);
  expect((await gpu.compile(translations.map(({ code }) => code))).filter(Boolean)).toEqual([]);
  const possible = translations.filter(({ features }) => features.every((name) => gpu.features.includes(name)));
  expect(await gpu.pipelines(possible.map((it) => [it]))).toEqual(Array(Math.max(possible.length, 7)).fill(""));
  expect(() => module.toWgsl({ imageFormats: { [id]: "r32uint" } })).toThrow(/%picture must be one of rgba8unorm,/);
  expect(() => module.toWgsl({ imageFormats: { 1: "r32uint" } })).toThrow(/no storage image/);
});

test("a format that no device can both read and write is refused", async () => {
  const source = (format) => `layout(binding = 0, ${format}) uniform image2D picture;
    void main() { imageStore(picture, ivec2(0), imageLoad(picture, ivec2(1))); }`;
  expect((await translate(glsl("comp", source("rg32f")))).unsupported[0].reason).toContain("both read and write");
  const wgsl = await translate(glsl("comp", source("rgba16f")));
  expect([wgsl.unsupported, wgsl.features]).toEqual([[], ["texture-formats-tier2"]]);
});

test("the bind group layouts suit every kind of resource", async () => {
  const fragment = await translate(
    glsl(
      "frag",
      `${colour} layout(binding = 0) uniform samplerCubeArray sky; layout(binding = 1) uniform sampler2DShadow shadow;
      layout(binding = 2) uniform usampler2D ids; layout(binding = 3) uniform sampler2DMS samples;
      layout(set = 2, binding = 0, r32i) readonly uniform iimage3D volume;
      layout(set = 2, binding = 1) readonly buffer R { vec4 base; }; layout(push_constant) uniform P { vec4 tint; };
      void main() {
        colour = texture(sky, tint) + texture(shadow, base.xyz) + textureGather(ids, base.xy) +
          texelFetch(samples, ivec2(0), 1) + imageLoad(volume, ivec3(0));
      }`,
    ),
  );
  expect(await gpu.pipelines([[await translate(glsl("vert", position)), fragment]])).toEqual([""]);
  expect(fragment.bindGroupLayouts.map(({ entries }) => entries.length)).toEqual([9, 0, 2]);
  const samplers = fragment.bindGroupLayouts[0].entries.flatMap(({ sampler }) => sampler?.type ?? []);
  expect(samplers.slice(0, 3)).toEqual(["filtering", "comparison", "non-filtering"]);
  expect(fragment.hostNotes.map(({ code }) => code)).toContain("non-filtering-sampler");
});

test("an entry point that has something else at a binding gets layouts of its own", async () => {
  const text = fixtureText("cases/wgsl/sixty-five-entry-points.spvasm").replace(
    "OpStore %w64 %one",
    "%read = OpLoad %uint %w64",
  );
  const { entryPoints, hostNotes } = await translate(text);
  expect(entryPoints.filter((it) => it.bindGroupLayouts)).toMatchObject([
    { name: "e64", bindGroupLayouts: [{ entries: [{ binding: 0, buffer: { type: "read-only-storage" } }] }] },
  ]);
  expect(hostNotes.map(({ code }) => code)).toEqual(["layout-per-entry-point"]);
});
