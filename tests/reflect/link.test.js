import { linkStages, load, mergeBindGroupLayouts } from "spirv-inspector";
import { shader } from "./support.js";

/** Each argument is a stage and its text. */
const link = async (...stages) =>
  linkStages(await Promise.all(stages.map(async ([stage, text]) => ({ module: await load(shader(stage, text)) }))));

const vertex = (declarations, body = "") => ["vert", `${declarations}\nvoid main() { ${body}; }`];
const fragment = (declarations, value = "0") => [
  "frag",
  `${declarations}\nlayout(location = 0) out vec4 o; void main() { o = vec4(${value}); }`,
];
const verdicts = ({ problems }) => problems.map(({ severity, code }) => `${severity} ${code}`);
const gives = (type, qualifier = "") => vertex(`layout(location = 1) ${qualifier} out ${type} v;`, `v = ${type}(1)`);
const takes = (type, qualifier = "") => fragment(`layout(location = 1) ${qualifier} in ${type} v;`, "v[0]");
const pushes = (members) => `layout(push_constant) uniform P { ${members} } p;`;
const position = (value) => `gl_Position = vec4(${value})`;

test.each([
  ["stages that agree", gives("vec3"), takes("vec3"), []],
  ["an input with no output", vertex(""), takes("vec3"), ["error missing-output"]],
  ["the same, but never read", vertex(""), fragment("layout(location = 1) in vec3 v;"), ["warning missing-output"]],
  [
    "an output that is never written",
    vertex("layout(location = 1) out vec3 v;"),
    takes("vec3"),
    ["error unwritten-output"],
  ],
  ["another scalar", gives("ivec2", "flat"), takes("vec2", "flat"), ["error type-mismatch"]],
  ["too few components", gives("vec2"), takes("vec3"), ["error type-mismatch"]],
  ["more components", gives("vec4"), takes("vec3"), ["warning shape-mismatch"]],
  ["another interpolation", gives("vec2"), takes("vec2", "flat"), ["warning interpolation-mismatch"]],
  ["the same on integers", gives("ivec2"), takes("ivec2", "flat"), []],
  ["an output that nobody reads", gives("vec2"), fragment(""), ["warning unread-output"]],
  [
    "another component of the location",
    gives("vec2"),
    fragment("layout(location = 1, component = 2) in vec2 v;", "v.x"),
    ["error missing-output", "warning unread-output"],
  ],
  [
    "a location of which the input declares only the start",
    vertex("layout(location = 1) out vec2 v; layout(location = 1, component = 2) out vec2 w;", "v = w = vec2(1)"),
    takes("vec2"),
    ["warning unread-output", "warning shape-mismatch"],
  ],
  [
    "the same, with the rest declared and not read",
    vertex("layout(location = 1) out vec2 v; layout(location = 1, component = 2) out vec2 w;", "v = w = vec2(1)"),
    fragment("layout(location = 1) in vec2 v; layout(location = 1, component = 2) in vec2 w;", "v.x"),
    ["warning unread-output"],
  ],
  [
    "a block against plain variables",
    vertex("layout(location = 0) out B { mat2 m; vec3 v; };", "m = mat2(1); v = vec3(1)"),
    fragment("layout(location = 0) in mat2 m; layout(location = 2) in vec3 v;", "m[0].x + v.x"),
    [],
  ],
  [
    "one binding as a buffer and a texture",
    vertex("layout(binding = 1) uniform U { float x; };", position("x")),
    fragment("layout(binding = 1) uniform sampler2D t;", "texture(t, vec2(0))"),
    ["error binding-conflict"],
  ],
  [
    "the same, with one unused",
    vertex("layout(binding = 1) uniform U { float x; };"),
    fragment("layout(binding = 1) uniform sampler2D t;", "texture(t, vec2(0))"),
    ["warning binding-conflict"],
  ],
  [
    "one binding as two kinds of image",
    vertex("layout(binding = 1) uniform samplerCube t;", position("texture(t, vec3(1))")),
    fragment("layout(binding = 1) uniform sampler2D t;", "texture(t, vec2(0))"),
    ["error binding-conflict"],
  ],
  [
    "one buffer with two layouts",
    vertex("layout(binding = 1) uniform U { float x; };", position("x")),
    fragment("layout(binding = 1) uniform U { int x; };", "x"),
    ["warning buffer-mismatch"],
  ],
  [
    "push constants that disagree",
    vertex(pushes("mat4 m;"), position("p.m[0]")),
    fragment(pushes("vec4 tint;"), "p.tint"),
    ["error push-constant-mismatch"],
  ],
  [
    "push constants that have changed places",
    vertex(pushes("float a; float b;"), position("p.a")),
    fragment(pushes("float b; float a;"), "p.a"),
    ["warning push-constant-mismatch"],
  ],
  [
    "push constants of which one is the start of the other",
    vertex(pushes("mat4 m;"), position("p.m[0]")),
    fragment(pushes("mat4 m; vec4 tint;"), "p.tint"),
    [],
  ],
])("%s", async (_, first, second, expected) => {
  expect(verdicts(await link(first, second))).toEqual(expected);
});

test("the layout is merged, in whatever order the stages come", async () => {
  const camera = "layout(binding = 0) uniform C { vec4 c; };";
  const linked = await link(
    fragment(
      `${camera} ${pushes("layout(offset = 64) vec4 tint;")}
      layout(set = 1, binding = 3) uniform texture2D t[4]; layout(set = 1, binding = 3) uniform sampler s;
      layout(binding = 7) uniform sampler2D spare;`,
      "c + p.tint + texture(sampler2D(t[1], s), vec2(0))",
    ),
    vertex(`${camera} ${pushes("mat4 m;")}`, position("p.m * c")),
  );
  expect(linked).toMatchObject({
    problems: [],
    stages: [
      { stage: 1, model: "Vertex" },
      { stage: 0, model: "Fragment" },
    ],
    layout: {
      bindings: [
        { set: 0, binding: 0, descriptorType: "UNIFORM_BUFFER", count: 1, stages: ["Vertex", "Fragment"] },
        { set: 1, binding: 3, descriptorType: "COMBINED_IMAGE_SAMPLER", count: 4, stages: ["Fragment"] },
      ],
      pushConstantRanges: [
        { stages: ["Vertex"], offset: 0, size: 64 },
        { stages: ["Fragment"], offset: 64, size: 16 },
      ],
    },
  });
});

test("tessellation stages match without their arrays of vertices", async () => {
  const control = [
    "tesc",
    `layout(vertices = 3) out; layout(location = 1) in vec3 v[]; layout(location = 0) out vec3 w[];
    layout(location = 1) patch out float level; void main() { w[gl_InvocationID] = v[0]; level = 1; }`,
  ];
  const evaluation = [
    "tese",
    `layout(triangles) in; layout(location = 0) in vec3 w[]; layout(location = 1) patch in float level;
    layout(location = 1) out vec3 v; void main() { v = w[0] * level; }`,
  ];
  const linked = await link(gives("vec3"), control, evaluation, takes("vec3"));
  expect([linked.problems, linked.connections.length]).toEqual([[], 4]);
  expect(verdicts(await link(gives("vec3"), control, takes("vec3")))).toEqual(["error missing-stage"]);
});

test("stages that no pipeline holds", async () => {
  expect(verdicts(await link(vertex(""), vertex("")))).toEqual(["error duplicate-stage"]);
  expect(verdicts(await link(vertex(""), ["comp", "void main() {}"]))).toEqual(["error incompatible-stages"]);
});

test("a problem names both declarations, and a wrong entry point is refused", async () => {
  const modules = await Promise.all([gives("vec2"), takes("vec3")].map((stage) => load(shader(...stage))));
  const [{ message, places }] = linkStages(modules.map((module) => ({ module, entryPoint: "main" }))).problems;
  expect(message).toBe(
    "The Fragment stage takes v at location 1 as vec3<f32>, but the Vertex stage gives v as vec2<f32>.",
  );
  expect(places).toEqual(
    [1, 0].map((stage) => ({ stage, instruction: modules[stage].definition(modules[stage].idOf("v")) })),
  );
  expect(() => linkStages([{ module: modules[0], entryPoint: "other" }])).toThrow(
    'no entry point "other". It has "main"',
  );
});

test("WebGPU layouts are merged, or the binding that cannot be is named", async () => {
  const layoutsOf = async (stage) => (await load(shader(...stage))).toWgsl().bindGroupLayouts;
  const image = "layout(set = 1, binding = 1) uniform sampler2D t;";
  const fetching = await layoutsOf(vertex(image, position("texelFetch(t, ivec2(0), 0)")));
  const sampling = await layoutsOf(fragment(image, "texture(t, vec2(0))"));
  const [unused, { entries }] = mergeBindGroupLayouts([fetching, sampling]);
  expect([unused.entries, entries[0]]).toMatchObject([
    [],
    { binding: 1, visibility: 3, texture: { sampleType: "float" } },
  ]);
  const buffer = await layoutsOf(fragment("layout(set = 1, binding = 1) uniform U { float x; };", "x"));
  expect(() => mergeBindGroupLayouts([fetching, buffer])).toThrow("Group 1, binding 1 is");
});

test.each([[[null]], [[{ module: 3 }]], [[{}]], ["main"]])("%j is refused as a list of stages", (stages) => {
  expect(() => linkStages(stages)).toThrow(expect.objectContaining({ code: "bad-argument" }));
});
