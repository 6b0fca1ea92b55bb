// Fragment shaders draw the same picture here and on lavapipe, which covers the target with one triangle.
import { seeded } from "../support/random.js";
import { runOnVulkan } from "../vulkan/runner.js";
import { floatsOf, glsl, runCode } from "./support.js";

const size = 32;
const vertexCode = glsl(
  `layout(location = 0) out vec2 uv;
  void main() { uv = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2; gl_Position = vec4(uv * 2 - 1, 0.5, 1); }`,
  "vert",
);
const shader = (declarations, body) =>
  glsl(
    `layout(location = 0) in vec2 uv; layout(location = 0) out vec4 colour; ${declarations}
    void main() { ivec2 p = ivec2(gl_FragCoord); ${body}; }`,
    "frag",
  );

/** Seeded texels, with each mip level the mean of the one above, which is how `run` makes them. */
function textureOf({ view = "2D", format = "float", width = 16, height = 8, depth = 1, layers = 1, levels = 1 }) {
  const random = seeded(width + layers);
  const parts = format === "depth" ? 1 : 4;
  const top = Array.from(
    { length: width * height * depth * layers * 4 },
    () => random.below(256) / (format === "uint" ? 1 : 256),
  );
  const all = [top];
  for (let level = 1; level < levels; level++) {
    const [above, wide] = [all.at(-1), width >> level];
    all.push(
      Array.from({ length: above.length / 4 }, (_, at) => {
        const first = (Math.floor(at / 4 / wide) * 4 * wide + ((at >> 2) % wide) * 2) * 4 + (at % 4);
        return (above[first] + above[first + 4] + above[first + 8 * wide] + above[first + 8 * wide + 4]) / 4;
      }),
    );
  }
  const Texels = format === "uint" ? Uint32Array : Float32Array;
  const words = new Uint32Array(Texels.from(all.flat().filter((_, at) => at % 4 < parts)).buffer);
  const given = { width, height, depth, layers: view.startsWith("Cube") ? layers / 6 : layers, levels, texels: top };
  return { words, image: { view, format, width, height, depth, layers, levels }, given };
}

/** For each case, how far the worst component of the worst pixel is from lavapipe's. */
async function distances(cases) {
  const jobs = cases.map(({ body, type, image, sampler = {} }) => {
    const texture = type && textureOf(image ?? {});
    const target = { kind: "target", image: { width: size, height: size }, words: new Uint32Array(size * size * 4) };
    return {
      code: shader(type ? `layout(binding = 0) uniform ${type} t;` : "", body),
      vertexCode,
      buffers: texture ? [{ kind: "sampled-image", ...texture, sampler }, target] : [target],
      values: texture ? { t: { ...texture.given, ...sampler } } : {},
    };
  });
  const drawn = runOnVulkan(jobs);
  const found = {};
  for (const [index, { code, values }] of jobs.entries()) {
    const { findings, outputs } = await runCode(code, { size: [size, size], values });
    expect(findings).toEqual([]);
    const theirs = floatsOf(drawn[index].at(-1));
    expect(new Set(theirs).size).toBeGreaterThan(1);
    const errors = floatsOf(outputs[0].bytes).map((ours, at) => Math.abs(ours - theirs[at]));
    found[`${cases[index].body} ${JSON.stringify(cases[index].sampler ?? "")}`] = Math.max(...errors);
  }
  return found;
}

const beyond = (found, tolerance) => Object.entries(found).filter(([, distance]) => !(distance <= tolerance));

test("interpolation, derivatives, discard and demote agree within 1/10,000", async () => {
  const bodies = [
    "colour = vec4(uv, gl_FragCoord.zw)",
    "float f = uv.x * uv.x * uv.y * 9; colour = vec4(dFdxFine(f), dFdyFine(f), fwidthFine(f), 1)",
    "colour = vec4(dFdx(uv * 7), dFdyCoarse(uv * 5))",
    "if (distance(uv, vec2(0.5)) > 0.4) discard; colour = vec4(uv, 1, 1)",
    "if (p.x % 3 == 0) demote; colour = vec4(dFdxFine(uv.x * uv.x), helperInvocationEXT(), 1, 1)",
    "colour = vec4(0); for (int n = 0; n < p.x % 5; n++) colour += vec4(uv, n, 1)",
    "colour = vec4(uv, 0, 0); if (p.x % 3 == 0) colour.z = p.y; colour.w = dFdxFine(colour.z)",
  ];
  expect(beyond(await distances(bodies.map((body) => ({ body }))), 1e-4)).toEqual([]);
});

// These keep clear of the edges between texels, where the last bit of a coordinate decides.
const wide = "(uv * 2.9 - 1.003)";
const direction = "vec3(sin(p.x * 0.37 + 0.1), cos(p.y * 0.41), sin(p.x * 0.23 - p.y * 0.31 + 0.2))";
const cube = { view: "Cube", width: 8, layers: 6 };
const mipped = { width: 16, height: 16, levels: 5 };

test("sampling, gathering, fetching and queries agree within 1/255", async () => {
  const cases = [
    ...["nearest", "linear"].flatMap((filter) =>
      ["repeat", "mirror", "clamp", "border"].map((addressing) => ({
        body: `colour = texture(t, ${wide})`,
        type: "sampler2D",
        sampler: { filter, addressing },
      })),
    ),
    ...[
      `textureOffset(t, ${wide}, ivec2(2, -3))`,
      `textureProj(t, vec3(${wide}, 1.7))`,
      `textureGather(t, ${wide}, 2)`,
      `textureGatherOffsets(t, ${wide}, ivec2[](ivec2(0, 1), ivec2(2, 0), ivec2(-1, 1), ivec2(3, 3)))`,
      "texelFetch(t, p % 8, 0)",
    ].map((text) => ({ body: `colour = ${text}`, type: "sampler2D" })),
    ...[
      "textureLod(t, uv, uv.x * 5)",
      "texelFetch(t, p % 4, 2)",
      "vec4(textureSize(t, p.x % 4), textureQueryLevels(t), 1)",
    ].map((text) => ({ body: `colour = ${text}`, type: "sampler2D", image: mipped })),
    {
      body: "colour = textureLod(t, uv, uv.x * 4.1)",
      type: "sampler2D",
      image: mipped,
      sampler: { mipFilter: "nearest" },
    },
    {
      body: `colour = vec4(texture(t, ${wide}))`,
      type: "usampler2D",
      image: { format: "uint" },
      sampler: { filter: "nearest", mipFilter: "nearest" },
    },
    { body: `colour = texture(t, ${wide}.x)`, type: "sampler1D", image: { view: "1D", height: 1 } },
    { body: `colour = texture(t, vec3(${wide}, uv.x + uv.y))`, type: "sampler3D", image: { view: "3D", depth: 4 } },
    {
      body: "colour = texture(t, vec3(uv, uv.x * 5 - 1))",
      type: "sampler2DArray",
      image: { view: "2DArray", layers: 3 },
    },
    {
      body: `colour = textureLod(t, ${direction}, 0)`,
      type: "samplerCube",
      image: cube,
      sampler: { filter: "nearest" },
    },
    ...["less", "greater-equal"].map((compare) => ({
      body: `colour = vec4(texture(t, vec3(${wide}, 0.501)), textureGather(t, ${wide}, 0.301).xyz)`,
      type: "sampler2DShadow",
      image: { format: "depth" },
      sampler: { compare },
    })),
  ];
  expect(beyond(await distances(cases), 1 / 255)).toEqual([]);
});

// Vulkan lets a device approximate the level of detail, and blend the corner of a cube in more than one way.
test("levels that derivatives choose, and filtering across a cube's edges, agree within 1/16", async () => {
  const cases = [
    ...["texture(t, uv * 5)", "texture(t, uv * 3, 1.25)", "textureGrad(t, uv, vec2(uv.x / 2, 0), vec2(0, 0.1))"].map(
      (text) => ({
        body: `colour = ${text}`,
        type: "sampler2D",
        image: mipped,
      }),
    ),
    { body: "colour = vec4(textureQueryLod(t, uv * 8), uv)", type: "sampler2D", image: mipped },
    {
      body: "colour = textureLod(t, vec3(sin(uv.x * 7), uv.y - 0.5, cos(uv.x * 7)), 0)",
      type: "samplerCube",
      image: cube,
    },
  ];
  expect(beyond(await distances(cases), 1 / 16)).toEqual([]);
});

test("a discarded pixel is not covered, and a picture of odd size has derivatives at its edge", async () => {
  const code = shader("", "colour = vec4(dFdx(uv.x) * 3, 0, 0.5, 1); if (p == ivec2(1, 0)) discard");
  const { findings, covered, outputs } = await runCode(code, { size: [3, 1] });
  expect([findings, [...covered]]).toEqual([[], [1, 0, 1]]);
  expect([...outputs[0].picture.pixels]).toEqual([255, 0, 128, 255, 0, 0, 0, 0, 255, 0, 128, 255]);
});
