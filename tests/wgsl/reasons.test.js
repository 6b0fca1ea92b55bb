// A valid module that WGSL cannot express is told what WGSL lacks, and never that it is broken.
import { computeShader } from "../generator/assembly.js";
import { compileGlsl } from "../generator/compile.js";
import { translate } from "./translate.js";

const shader = (stage, extensions, source) =>
  compileGlsl(
    ["#version 460", ...extensions.map((name) => `#extension GL_${name} : require`), source].join("\n"),
    ["--target-env", "vulkan1.3"],
    stage,
  );

async function reasonsAndCode(...parts) {
  const { code, unsupported } = await translate(shader(...parts));
  return { code, reasons: [...new Set(unsupported.map(({ reason }) => reason))].sort() };
}

test("a linked list of physical pointers", async () => {
  const { code, reasons } = await reasonsAndCode(
    "comp",
    ["EXT_buffer_reference"],
    `layout(buffer_reference) buffer Node;
    layout(buffer_reference) buffer Payload { uint value; };
    layout(buffer_reference) buffer Node { Node next; Payload payload; };
    layout(push_constant) uniform List { Node head; };
    void main() { head.next.next.payload.value = 1; }`,
  );
  expect(reasons).toEqual(["WGSL has no physical pointers"]);
  expect(code).toContain("next: ptr<physical_storage_buffer, Node>,");
  expect(code).toContain("struct Payload {\n  value: u32,\n}");
  expect(code).not.toContain("unknown");
});

test("a built-in input that WGSL lacks is listed once, and read by its name", async () => {
  const source = "layout(location = 0) out vec2 colour; void main() { colour = gl_PointCoord * gl_PointCoord.x; }";
  const { code, unsupported } = await translate(shader("frag", [], source));
  expect(unsupported.map(({ reason }) => reason)).toEqual([expect.stringContaining("no built-in PointCoord")]);
  expect(code).toContain("colour = gl_PointCoord * gl_PointCoord.x;");
});

test("a second blend source does not clash with the first", async () => {
  const { reasons } = await reasonsAndCode(
    "frag",
    [],
    `layout(location = 0, index = 0) out vec4 colour; layout(location = 0, index = 1) out vec4 factor;
    void main() { colour = vec4(1); factor = vec4(0.5); }`,
  );
  expect(reasons).toEqual([expect.stringContaining("dual-source-blending")]);
});

test("an element of a cooperative matrix", async () => {
  const { reasons } = await reasonsAndCode(
    "comp",
    ["KHR_cooperative_matrix", "KHR_memory_scope_semantics"],
    `layout(binding = 0) buffer B { float value; };
    void main() { coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseA> m; m[1] = value; value = m[2]; }`,
  );
  expect(reasons).toContain("WGSL has nothing like OpTypeCooperativeMatrixKHR");
  expect(reasons.join()).not.toContain("outside the composite");
});

test.each([
  ["double", [], "WGSL has no 64-bit floats"],
  ["bfloat16_t", ["EXT_bfloat16"], "WGSL has no BFloat16KHR floats"],
])("a %s", async (type, extensions, reason) => {
  const source = `layout(binding = 0) buffer B { ${type} a; ${type} b; }; void main() { a = b; }`;
  expect((await reasonsAndCode("comp", extensions, source)).reasons).toEqual([reason]);
});

test("one cause is reported once, with its count and its source lines", async () => {
  const source =
    "#version 460\nlayout(binding = 0) buffer B { float a; };\nvoid main() {\ndouble d = a;\n\na = float(d * d);\n}";
  const { unsupported } = await translate(compileGlsl(source, ["-g"]));
  expect(unsupported).toMatchObject([
    { reason: "WGSL has no 64-bit floats", source: { lines: expect.arrayContaining([4, 6]) } },
  ]);
  const [{ instruction, instructions, count }] = unsupported;
  expect([instructions[0], instructions.length]).toEqual([instruction, count]);
  expect(count).toBeGreaterThan(4);
});

test("an array of textures that cannot be split is one cause, whatever is done with it", async () => {
  const source = `layout(binding = 0) uniform sampler2D all[40]; layout(location = 0) out vec4 colour;
    void main() { colour = texture(all[int(gl_FragCoord.x)], vec2(0)); }`;
  expect((await reasonsAndCode("frag", [], source)).reasons).toEqual([
    expect.stringContaining("no arrays of resources"),
  ]);
});

test("a module with an error is not complete, even where the error changes no text", async () => {
  const valid = computeShader({});
  expect((await translate(valid)).unsupported).toEqual([]);
  const { unsupported } = await translate(valid.replace("OpDecorate %Io Block", "$&\nOpDecorate %nowhere Restrict"));
  expect(unsupported).toMatchObject([{ reason: expect.stringMatching(/^the module has an error: .*%nowhere/) }]);
});
