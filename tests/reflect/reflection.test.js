import { spirvOpt } from "../generator/compile.js";
import { fixtureText } from "../support/fixtures.js";
import { memberUses, reflected, shader } from "./support.js";

const reflectedCase = (name) => reflected(fixtureText(`cases/reflection/${name}.spvasm`));
const byName = (list, pick) => Object.fromEntries(list.map((one) => [`${one.name ?? ""}${one.path ?? ""}`, pick(one)]));

function pairsOf({ resources, entryPoints }) {
  const label = (id) => resources.find((resource) => resource.id === id).label;
  return entryPoints[0].samplings.map(({ image, sampler }) => `${label(image)}+${label(sampler)}`).sort();
}

/** A compute shader with these declarations and this body. */
const assembly = (annotations, declarations, body = "", rest = "") => `; Version: 1.4
  OpCapability Shader
  OpCapability VariablePointers
  OpMemoryModel Logical GLSL450
  OpEntryPoint GLCompute %main "main"
  ${annotations}
  %void = OpTypeVoid
  %fn = OpTypeFunction %void
  %bool = OpTypeBool
  %true = OpConstantTrue %bool
  %uint = OpTypeInt 32 0
  ${[0, 1, 2, 3].map((number) => `%c${number} = OpConstant %uint ${number}`).join("\n")}
  ${declarations}
  %main = OpFunction %void None %fn
  %entry = OpLabel
  ${body}
  OpReturn
  OpFunctionEnd
  ${rest}`;

describe("descriptors", () => {
  test("each has its type, slot, count, access and image", async () => {
    const { resources } = await reflected(
      shader(
        "frag",
        `#extension GL_EXT_ray_query : require
        #extension GL_EXT_nonuniform_qualifier : require
        layout(constant_id = 4) const int layers = 5;
        layout(set = 1, binding = 2) uniform U { float x; } u[2][3];
        layout(binding = 1) readonly buffer B { float x; } b;
        layout(binding = 2) uniform samplerCubeArrayShadow combined[layers];
        layout(binding = 3) uniform utexture2DMS textures[];
        layout(binding = 4) uniform sampler alone;
        layout(binding = 5, rg16f) writeonly uniform image3D target;
        layout(binding = 6) uniform samplerBuffer texels;
        layout(binding = 7, r32i) uniform iimageBuffer counters;
        layout(binding = 8, input_attachment_index = 3) uniform subpassInput previous;
        layout(binding = 9) uniform accelerationStructureEXT scene;
        layout(location = 0) flat in int at;
        void main() { textures[at]; }`,
      ),
    );
    expect(byName(resources, (r) => `${r.set}.${r.binding} ${r.descriptorType} ${r.count} ${r.access}`)).toEqual({
      u: "1.2 UNIFORM_BUFFER 6 read",
      b: "0.1 STORAGE_BUFFER 1 read",
      combined: "0.2 COMBINED_IMAGE_SAMPLER 5 read",
      textures: "0.3 SAMPLED_IMAGE 0 read",
      alone: "0.4 SAMPLER 1 read",
      target: "0.5 STORAGE_IMAGE 1 write",
      texels: "0.6 UNIFORM_TEXEL_BUFFER 1 read",
      counters: "0.7 STORAGE_TEXEL_BUFFER 1 read-write",
      previous: "0.8 INPUT_ATTACHMENT 1 read",
      scene: "0.9 ACCELERATION_STRUCTURE_KHR 1 read",
    });
    expect(byName(resources, (resource) => resource)).toMatchObject({
      combined: { image: { dimension: "Cube", arrayed: true, depth: true }, arrays: [{ specializable: true }] },
      textures: { image: { scalar: "u32", multisampled: true } },
      target: { image: { dimension: "3D", format: "Rg16f" } },
      previous: { inputAttachmentIndex: 3 },
    });
  });

  test.each([
    ["size-query-of-write-only-image", { target: "w", list: "w" }],
    ["tensor-written", { tensor: "w" }],
    ["texture-through-local", { tex: "r" }],
  ])("%s", async (name, expected) => {
    const { resources } = await reflectedCase(name);
    expect(byName(resources, (r) => "r".repeat(r.readBy.length) + "w".repeat(r.writtenBy.length))).toEqual(expected);
  });

  test("a texture is paired with each of its samplers, and a spare one is unused", async () => {
    const reflection = await reflectedCase("textures-paired-with-samplers");
    expect(pairsOf(reflection)).toEqual(["albedo+blocky", "albedo+smooth_"]);
    expect(
      byName(reflection.resources, (r) => [r.descriptorType, reflection.entryPoints[0].uses.includes(r.id)]),
    ).toEqual({
      albedo: ["SAMPLED_IMAGE", true],
      smooth_: ["SAMPLER", true],
      blocky: ["SAMPLER", true],
      spare: ["SAMPLED_IMAGE", false],
    });
  });

  test("two calls of one function do not mix their textures and samplers", async () => {
    const code = shader(
      "frag",
      `layout(binding = 0) uniform texture2D a;
      layout(binding = 1) uniform texture2D b[2];
      layout(binding = 2) uniform sampler s;
      layout(binding = 3) uniform sampler t;
      layout(location = 0) out vec4 o;
      vec4 inner(texture2D x, sampler y) { return texture(sampler2D(x, y), vec2(0)); }
      vec4 outer(sampler y, texture2D x) { return inner(x, y); }
      void main() { o = outer(s, a) + outer(t, b[1]); }`,
    );
    expect(pairsOf(await reflected(code))).toEqual(["a+s", "b+t"]);
  });
});

describe("members", () => {
  test("only those that the code reads count as read", async () => {
    const [material] = (await reflectedCase("uniform-members-used")).resources;
    expect(material).toMatchObject({ set: 2, binding: 5, struct: { name: "Material", size: 84 } });
    expect(memberUses(material)).toEqual({ base: "", glow: "r", turn: "", rough: "r" });
    expect(material.struct.members[2]).toMatchObject({ size: 48, extent: 44, matrix: { stride: 16, rowMajor: false } });
  });

  test("every level of an array has its stride", async () => {
    const [rows] = (await reflectedCase("nested-array-strides")).resources[0].struct.members;
    expect(rows.arrays).toEqual([
      { count: 3, stride: 32 },
      { count: 2, stride: 16 },
    ]);
    expect(rows.struct.size).toBe(8);
  });

  test("a struct that is loaded and dropped is read in full", async () => {
    const [grid] = (await reflectedCase("nested-array-strides")).resources;
    expect(Object.values(memberUses(grid))).toEqual(["r", "r"]);
  });

  test("members out of order have no padding", async () => {
    const { struct } = (await reflectedCase("padding-out-of-order")).resources[0];
    expect([struct.size, ...struct.members.map(({ padding }) => padding)]).toEqual([12, 0, 0, 0]);
  });

  test("uses are found at any depth, before and after optimisation", async () => {
    const code = shader(
      "comp",
      `struct Light { vec4 colour; float range; };
      layout(binding = 0) buffer B { uint count; Light key; Light lights[4]; Light spare; float tail[]; } b;
      void main() {
        b.lights[b.tail.length()].range = b.key.colour.y;
        atomicAdd(b.count, 1);
      }`,
    );
    const unused = { "key.range": "", "lights.colour": "", "spare.colour": "", "spare.range": "", tail: "" };
    for (const bytes of [code, spirvOpt(code, ["-O"])]) {
      const [buffer] = (await reflected(bytes)).resources;
      expect(memberUses(buffer)).toEqual({ count: "rw", "key.colour": "r", "lights.range": "w", ...unused });
    }
  });

  const twoBuffers = (body, rest) =>
    assembly(
      "",
      `%S = OpTypeStruct %uint %uint %uint
      %pS = OpTypePointer StorageBuffer %S
      %pU = OpTypePointer StorageBuffer %uint
      %takes = OpTypeFunction %void %pU
      %gives = OpTypeFunction %pU
      %one = OpVariable %pS StorageBuffer
      %two = OpVariable %pS StorageBuffer`,
      body,
      rest,
    );
  const chains = "%a = OpAccessChain %pU %one %c0\n%b = OpAccessChain %pU %two %c2\n";
  test.each([
    [
      "a whole load that is only taken apart",
      "%all = OpLoad %S %one\n%x = OpCompositeExtract %uint %all 1",
      "",
      "-r- ---",
    ],
    ["a whole load that is stored", "%all = OpLoad %S %one\nOpStore %two %all", "", "rrr www"],
    ["a select of two buffers", `${chains}%p = OpSelect %pU %true %a %b\nOpStore %p %c0`, "", "w-- --w"],
    [
      "a parameter",
      `${chains}%x = OpFunctionCall %void %f %a\n%y = OpFunctionCall %void %f %b`,
      "%f = OpFunction %void None %takes\n%p = OpFunctionParameter %pU\n%l = OpLabel\nOpStore %p %c0\nOpReturn\nOpFunctionEnd",
      "w-- --w",
    ],
    [
      "a returned pointer, which counts as the whole buffer",
      "%p = OpFunctionCall %pU %f\nOpStore %p %c0",
      "%f = OpFunction %pU None %gives\n%l = OpLabel\n%a = OpAccessChain %pU %one %c0\nOpReturnValue %a\nOpFunctionEnd",
      "www ---",
    ],
  ])("through %s", async (_, body, rest, expected) => {
    const { resources } = await reflected(twoBuffers(body, rest));
    const marks = (resource) => Object.values(memberUses(resource)).map((use) => use || "-");
    expect(resources.map((resource) => marks(resource).join("")).join(" ")).toBe(expected);
  });

  test("each entry point has its own uses", async () => {
    const other =
      "%other = OpFunction %void None %fn\n%l = OpLabel\n%q = OpAccessChain %pU %one %c1\nOpStore %q %c0\nOpReturn\nOpFunctionEnd";
    const text = twoBuffers(`${chains}OpStore %a %c0`, other).replace(
      '"main"',
      '"main"\nOpEntryPoint GLCompute %other "other"',
    );
    const { resources, entryPoints } = await reflected(text);
    expect(resources[0].struct.members.map(({ writtenBy }) => writtenBy)).toEqual([[0], [1], []]);
    expect(entryPoints.map(({ uses }) => uses.length)).toEqual([2, 1]);
  });

  test("a type that doubles at each of 60 levels is cut short, and the result says so", async () => {
    const levels = Array.from({ length: 60 }, (_, n) => `%s${n + 1} = OpTypeStruct %s${n} %s${n}`).join("\n");
    const declarations = `%s0 = OpTypeStruct %uint\n${levels}\n%p = OpTypePointer Uniform %s60\n%v = OpVariable %p Uniform`;
    const { complete, resources } = await reflected(assembly("", declarations));
    let { struct } = resources[0];
    while (struct.members.length > 0) struct = struct.members[0].struct;
    expect([complete, struct.truncated]).toEqual([false, true]);
  });
});

describe("stages", () => {
  test("inputs and outputs have their locations, formats and interpolation", async () => {
    const { entryPoints } = await reflected(
      shader(
        "vert",
        `layout(location = 0) in mat3 turn;
        layout(location = 3) in dvec3 wide;
        layout(location = 5, component = 2) in uvec2 pair;
        struct Two { vec2 a; mat2 b; };
        layout(location = 1) out Out { flat ivec2 cell; Two two[2]; layout(location = 9) noperspective centroid float z; } o;
        void main() { o.z = turn[0].x; gl_Position = vec4(1); }`,
      ),
    );
    const [{ inputs, outputs }] = entryPoints;
    expect(byName(inputs, (v) => [v.location, v.component, v.locations, v.format, v.read])).toEqual({
      turn: [0, 0, 3, "R32G32B32_SFLOAT", true],
      wide: [3, 0, 2, "R64G64B64_SFLOAT", false],
      pair: [5, 2, 1, "R32G32_UINT", false],
    });
    expect(
      byName(outputs, (v) => `${v.location ?? v.builtIn} ${v.interpolation} ${v.sampling} ${v.written}`),
    ).toMatchObject({
      "o.cell": "1 flat center false",
      "o.two[0].a": "2 perspective center false",
      "o.two[1].b": "6 perspective center false",
      "o.z": "9 linear centroid true",
      ".gl_Position": "Position perspective center true",
      ".gl_PointSize": "PointSize perspective center false",
    });
  });

  test("specialization constants, the workgroup and shared memory", async () => {
    const { specializationConstants, entryPoints } = await reflected(
      shader(
        "comp",
        `#extension GL_EXT_shader_explicit_arithmetic_types : require
        layout(local_size_x = 8, local_size_x_id = 7, local_size_y = 4) in;
        layout(constant_id = 0) const bool fast = true;
        layout(constant_id = 1) const int bias = -3;
        layout(constant_id = 2) const float gain = 0.5;
        layout(constant_id = 3) const uint64_t mask = 0xffffffffffffffffUL;
        shared float first;
        shared vec3 tile[gl_WorkGroupSize.x];
        shared float idle[100];
        void main() { if (fast) first = gain + bias + float(mask); tile[0].x = first; }`,
      ),
    );
    expect(Object.fromEntries(specializationConstants.map((c) => [c.specId, [c.default, c.size]]))).toEqual({
      0: [true, 4],
      1: [-3, 4],
      2: [0.5, 4],
      3: ["18446744073709551615", 8],
      7: [8, 4],
    });
    expect(entryPoints[0]).toMatchObject({
      workgroupSize: [8, 4, 1],
      workgroupSizeSpecIds: [{ axis: 0, specId: 7 }],
      sharedMemory: { size: 16 + 8 * 16, variables: [{ name: "first" }, { name: "tile", size: 128 }] },
    });
  });
});

describe("costs", () => {
  test("operations are counted by function, by entry point and by line", async () => {
    const { costs } = await reflected(
      shader(
        "frag",
        `layout(binding = 0) uniform sampler2D image;
        layout(binding = 1) uniform U { int n; };
        layout(location = 0) out vec4 o;
        vec4 tap(int i) { return sqrt(texture(image, vec2(i))); }
        void main() {
          for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++)
              o += tap(i) * tap(j);
        }`,
        ["-g"],
      ),
    );
    expect(costs.functions).toMatchObject([
      { arithmetic: 6, texture: 0, memory: 2, branches: 2, calls: 2, loopDepth: 2 },
      { arithmetic: 2, texture: 1, memory: 0, branches: 0, calls: 0, loopDepth: 0 },
    ]);
    expect(costs.entryPoints).toMatchObject([{ arithmetic: 8, texture: 1, loopDepth: 2 }]);
    expect(
      costs.lines.map(({ text, arithmetic, loopDepth }) => [text.trim().slice(0, 10), arithmetic, loopDepth]),
    ).toEqual([
      ["for (int i", 2, 1],
      ["for (int j", 2, 2],
      ["o += tap(i", 2, 2],
      ["vec4 tap(i", 2, 0],
    ]);
  });

  const value = (name, ...from) => `%${name} = OpIAdd %uint %${from[0] ?? "c1"} %${from[1] ?? "c1"}\n`;
  test.each([
    [
      "three that wait for each other",
      value("a") + value("b") + value("c") + value("d", "a", "b") + value("e", "c", "d"),
      3,
    ],
    [
      "one that only the other arm needs",
      `${value("a")}OpSelectionMerge %m None\nOpBranchConditional %true %t %f
      %t = OpLabel\n${value("b")}${value("c")}${value("d", "b", "c")}OpBranch %m
      %f = OpLabel\n${value("e", "a")}OpBranch %m\n%m = OpLabel`,
      2,
    ],
    [
      "one that the next turn of a loop needs",
      `${value("a")}OpBranch %h\n%h = OpLabel\n${value("x", "a")}${value("b")}${value("c")}${value("d", "b", "c")}
      OpLoopMerge %m %h None\nOpBranchConditional %true %h %m\n%m = OpLabel`,
      3,
    ],
  ])("live values: %s", async (_, body, peak) => {
    expect((await reflected(assembly("", "", body))).costs.functions[0].liveValues).toBe(peak);
  });
});
