// Vertex and fragment pairs, translated apart and drawn together. Bindings come from what the translations report.
import { compileGlsl } from "../generator/compile.js";
import { translate, useWebGpu } from "./translate.js";

const gpu = useWebGpu();

const red = [255, 0, 0, 255];
const green = [0, 255, 0, 255];
const blue = [0, 0, 255, 255];
const white = [255, 255, 255, 255];
const black = [0, 0, 0, 255];
const nothing = [0, 0, 0, 0];
const checker = { texture: { size: [2, 2], bytes: [red, green, blue, white].flat() } };
const solid = (colour) => ({ texture: { size: [1, 1], bytes: colour } });
const nearest = { sampler: {} };

const glsl = (stage, source) => compileGlsl(`#version 460\n${source}`, [], stage);
const hlsl = (stage, source) => compileGlsl(source, ["-D", "-e", "main"], stage);

/** One triangle over the whole target, with `uv` running from the top left. */
const cover = () =>
  glsl(
    "vert",
    `layout(location = 0) out vec2 uv;
    void main() {
      uv = vec2((gl_VertexIndex << 1) & 2, gl_VertexIndex & 2);
      gl_Position = vec4(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0);
      gl_PointSize = 1.0;
    }`,
  );

const shade = (declarations, body) =>
  glsl(
    "frag",
    `layout(location = 0) in vec2 uv; layout(location = 0) out vec4 colour;\n${declarations}\nvoid main() { ${body} }`,
  );

/** Gives the four pixels. `contents` has what to bind for each resource, by its WGSL name. */
async function draw({ vertex = cover(), fragment, contents, constants, ...scene }) {
  const stages = [await translate(vertex), await translate(fragment)];
  expect(stages.flatMap(({ unsupported }) => unsupported)).toEqual([]);
  const bindings = stages
    .flatMap(({ resources }) => resources)
    .map(({ name, binding }) => ({ binding, ...contents[name] }));
  const [vertexStage, fragmentStage] = stages.map(({ code }) => ({ code }));
  return gpu.render({
    vertex: { ...vertexStage, constants },
    fragment: fragmentStage,
    bindings,
    vertexCount: 3,
    size: 2,
    ...scene,
  });
}

test("a combined image sampler, passed to a function and tinted by push constants", async () => {
  const fragment = shade(
    `layout(binding = 0) uniform sampler2D picture;
    layout(push_constant) uniform Push { layout(offset = 16) vec4 tint; } push;
    vec4 look(sampler2D source, vec2 at) { return texture(source, at); }`,
    "colour = look(picture, uv) * push.tint;",
  );
  const contents = { picture: checker, picture_sampler: nearest, push: { floats: [9, 9, 9, 9, 1, 1, 0, 1] } };
  expect(await draw({ fragment, contents })).toEqual([red, green, black, [255, 255, 0, 255]]);
});

test("HLSL's texture and sampler with one register number, and a row-major matrix", async () => {
  const vertex = hlsl(
    "vert",
    `cbuffer View : register(b0) { float2x2 turn; };
    struct Output { float4 position : SV_Position; float2 uv : TEXCOORD0; };
    Output main(float2 corner : POSITION) {
      Output output;
      output.position = float4(corner.x * 2 - 1, 1 - corner.y * 2, 0, 1);
      output.uv = mul(turn, corner);
      return output;
    }`,
  );
  const fragment = hlsl(
    "frag",
    `Texture2D picture : register(t1); SamplerState smp : register(s1);
    float4 main(float2 uv : TEXCOORD0) : SV_Target { return picture.Sample(smp, uv); }`,
  );
  // The columns are (0, 1) and (-1, 0), so the corner (x, y) samples at (-y, x).
  const view = { floats: [0, 1, 9, 9, -1, 0, 9, 9] };
  const contents = { view, picture: checker, smp: { sampler: { addressModeU: "repeat" } } };
  const attributes = [{ count: 2, floats: [0, 0, 2, 0, 0, 2] }];
  expect(await draw({ vertex, fragment, contents, attributes })).toEqual([green, white, red, blue]);
});

test("blocks, matrices, arrays and shared locations between the stages, and the base instance", async () => {
  const between = (
    direction,
  ) => `layout(location = 0) ${direction} Data { mat2 m; flat int index; float list[2]; } data;
    layout(location = 5, component = 0) ${direction} float low; layout(location = 5, component = 2) ${direction} vec2 high;`;
  const vertex = glsl(
    "vert",
    `${between("out")}
    void main() {
      gl_Position = vec4(vec2((gl_VertexIndex << 1) & 2, gl_VertexIndex & 2) * 2.0 - 1.0, 0.0, 1.0);
      data.m = mat2(1, 2, 3, 4); data.index = gl_InstanceIndex * 10 + gl_BaseInstance; data.list = float[](5, 6);
      low = 7; high = vec2(8, 9);
    }`,
  );
  const fragment = glsl(
    "frag",
    `${between("in")} layout(location = 0) out vec4 colour;
    void main() { colour = vec4(data.m[1][0] * 10 + data.m[0][1], data.index, data.list[1], low * 10 + high.y) / 255.0; }`,
  );
  const pixels = await draw({ vertex, fragment, contents: {}, firstInstance: 3, constants: { base_instance: 3 } });
  expect(pixels).toEqual(Array(4).fill([32, 33, 6, 79]));
});

test("depth comparison, with projective coordinates", async () => {
  const fragment = shade(
    "layout(binding = 0) uniform sampler2DShadow shadow;",
    "colour = vec4(texture(shadow, vec3(uv, uv.x)), textureProj(shadow, vec4(uv, uv.y, 1.0) * 4.0), 0.0, 1.0);",
  );
  const contents = { shadow: { depth: 0.5 }, shadow_sampler: { sampler: { compare: "less" } } };
  expect(await draw({ fragment, contents })).toEqual([[255, 255, 0, 255], green, red, black]);
});

test("layers, offsets, fetches, sizes and discard", async () => {
  const fragment = shade(
    "layout(binding = 0) uniform sampler2DArray layers;",
    `ivec2 pixel = ivec2(gl_FragCoord.xy);
    if (pixel == ivec2(0, 0)) colour = textureLod(layers, vec3(uv, 0.6), 0.0);
    else if (pixel == ivec2(1, 0)) colour = textureLodOffset(layers, vec3(uv, 0.4), 0.0, ivec2(-1, 1));
    else if (pixel == ivec2(0, 1)) colour = texelFetch(layers, ivec3(1, 0, textureSize(layers, 0).z - 2), 0);
    else { colour = vec4(1.0); discard; }`,
  );
  const bytes = [red, green, blue, white, black, white, white, white].flat();
  const contents = { layers: { texture: { size: [2, 2, 2], bytes, dimension: "2d-array" } }, layers_sampler: nearest };
  expect(await draw({ fragment, contents })).toEqual([black, blue, green, nothing]);
});

// `stride` is 0 in the left column, where each loop ends only because the invocation does.
test.each([
  ["before a loop", "need(stride > 0.0); while (at < 1.0) at += stride;"],
  ["two calls down, in a loop", "while (at < 1.0) at += checked(stride);"],
  ["in a loop's update", "for (; at < 1.0; at += checked(stride)) {}"],
  ["in a loop's condition, before another loop", "do {} while (checked(stride) > 2.0); while (at < 1.0) at += stride;"],
  [
    "in the update of an inner loop",
    "while (at < 1.0) for (int turn = 0; turn < 1; at += checked(stride)) { if (turn++ > 5) continue; }",
  ],
])("a helper that discards %s ends the invocation", async (_, statements) => {
  const fragment = shade(
    `void need(bool discarded) { if (!discarded) discard; }
    float checked(float value) { need(value > 0.0); return value; }`,
    `float stride = floor(gl_FragCoord.x), at = 0.0; ${statements} colour = vec4(at);`,
  );
  expect(await draw({ fragment, contents: {} })).toEqual([nothing, white, nothing, white]);
});

test("an array of textures, and an input attachment", async () => {
  const fragment = shade(
    `layout(binding = 0) uniform sampler2D pictures[2];
    layout(binding = 1) uniform Choice { float which; };
    layout(binding = 2, input_attachment_index = 0) uniform subpassInput earlier;`,
    "colour = texture(pictures[int(which)], uv) * subpassLoad(earlier);",
  );
  const contents = {
    pictures_0: solid(red),
    pictures_1: solid(green),
    pictures_sampler_0: nearest,
    pictures_sampler_1: nearest,
    choice: { floats: [1, 0, 0, 0] },
    earlier: checker,
  };
  expect(await draw({ fragment, contents })).toEqual([black, green, black, green]);
});

test("after a discard in a continuing block, no later call runs", async () => {
  // The second call ends only for the fragments that the first one keeps.
  const fragment = shade(
    `void keep_left() { if (uv.x > 0.5) discard; }
    float settle() { float n = 0.0; while (uv.x > 0.5 || n < 1.0) n += 1.0; return n; }`,
    "float n = 0.0; for (int i = 0; i < 1; keep_left(), n = settle(), i++) {} colour = vec4(n, 0, 0, 1);",
  );
  expect((await translate(fragment)).code).toMatch(/keep_left\(\);[^}]*if !discarded \{\s+result = settle\(\);/);
  expect(await draw({ fragment })).toEqual([red, nothing, red, nothing]);
});
