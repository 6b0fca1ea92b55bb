// A declaration is right if the host's compiler puts each number where the shader's decorations do.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { hostDeclaration } from "spirv-inspector";
import { compileGlsl } from "../generator/compile.js";
import { generateCopies } from "../generator/layouts.js";
import { fixtureText } from "../support/fixtures.js";
import { useScratchFolder } from "../support/scratch.js";
import { compileCpp, inNamespaces, reflected, shader } from "./support.js";

const scratch = useScratchFolder();
const seeds = Array.from({ length: Number(process.env.SPIRV_LAYOUT_SEEDS ?? 6) }, (_, index) => index + 1);

/** The way to the last number of each member, as names and indexes, with its offset. */
const lastNumbers = (struct, base = 0) =>
  struct.members.flatMap(({ name, offset, arrays, matrix, components, scalar, struct: inner }) => {
    const size = Number(scalar?.slice(1)) / 8;
    const [vectors, length] = matrix?.rowMajor ? [components, matrix.columns] : [matrix?.columns, components];
    const levels = [...arrays];
    if (matrix) levels.push({ count: vectors, stride: matrix.stride });
    if (length > 1) levels.push({ count: length, stride: size });
    const steps = [name, ...levels.map(({ count }) => count - 1)];
    const at = levels.reduce((sum, { count, stride }) => sum + (count - 1) * stride, base + offset);
    return inner
      ? lastNumbers(inner, at).map((leaf) => ({ ...leaf, steps: [...steps, ...leaf.steps] }))
      : [{ steps, at }];
  });

/** Compiles and runs a program that prints where each of the expressions lies in its struct. */
function offsetsInCpp(subjects) {
  const probes = subjects.flatMap(({ type, expressions }, index) => [
    `static n${index}::${type} s${index};`,
    ...expressions.map((text) => `std::printf("%td ", (char*)&${text.replace("@", `s${index}`)} - (char*)&s${index});`),
  ]);
  const program = `#include <cstdio>
    ${inNamespaces(subjects.map(({ text }) => text))}
    template <class T> auto& unwrapped(T& t) { if constexpr (requires { t.value; }) return t.value; else return t; }
    int main() { ${probes.join("\n")} }`;
  const binary = join(scratch(), "offsets");
  expect(compileCpp(program, ["-o", binary])).toBe("");
  return spawnSync(binary, { encoding: "utf8" }).stdout.trim().split(" ").map(Number);
}

const cppExpression = (steps) =>
  steps.reduce((text, step) => (typeof step === "string" ? `${text}.${step}` : `unwrapped(${text}[${step}])`), "@");

function viewsOf(struct) {
  const module = { exports: {} };
  new Function("module", transformSync(hostDeclaration(struct, "typescript"), { loader: "ts", format: "cjs" }).code)(
    module,
  );
  return module.exports;
}

let structs;
beforeAll(async () => {
  structs = [];
  for (const seed of seeds) {
    const { resources } = await reflected(compileGlsl(generateCopies(seed).source));
    structs.push(...resources.map(({ struct }) => struct));
  }
});

test("C++ has every number of seeded std140, std430 and scalar blocks at its offset", () => {
  const subjects = structs.map((struct) => ({
    text: hostDeclaration(struct, "cpp"),
    type: struct.name,
    expressions: lastNumbers(struct).map(({ steps }) => cppExpression(steps)),
  }));
  const expected = structs.flatMap((struct) => lastNumbers(struct).map(({ at }) => at));
  expect(expected.length).toBeGreaterThan(100);
  expect(offsetsInCpp(subjects)).toEqual(expected);
});

test("so has TypeScript", () => {
  for (const struct of structs) {
    const views = viewsOf(struct)[`view${struct.name}`](new ArrayBuffer(struct.size + 64), 64);
    for (const { steps, at } of lastNumbers(struct)) {
      // One typed array holds all the levels that have no gaps, so the last number is its last.
      const array = steps.reduce((part, step) => (ArrayBuffer.isView(part) ? part : part[step]), views);
      expect(array.byteOffset + array.byteLength - array.BYTES_PER_ELEMENT).toBe(64 + at);
    }
  }
});

test("nested strides, HLSL's packing, awkward names and a struct that needs packing", async () => {
  const first = async (input) => (await reflected(input)).resources[0].struct;
  const structs = [
    await first(fixtureText("cases/reflection/nested-array-strides.spvasm")),
    await first(`OpMemberName %C 0 "class"\nOpMemberName %C 1 "C"\nOpMemberName %C 2 "C"\nOpDecorate %a ArrayStride 16
      OpMemberDecorate %C 0 Offset 0\nOpMemberDecorate %C 1 Offset 36\nOpMemberDecorate %C 2 Offset 44
      %f = OpTypeFloat 32\n%u = OpTypeInt 32 0\n%n = OpConstant %u 3\n%a = OpTypeArray %f %n\n%d = OpTypeFloat 64
      %C = OpTypeStruct %a %f %d\n%p = OpTypePointer Uniform %C\n%v = OpVariable %p Uniform`),
  ];
  const [grid, packed] = structs.map((struct) => hostDeclaration(struct, "cpp"));
  const subjects = [
    { text: grid, type: "Grid", expressions: ["@.member0[2][1]", "@.member0[2][1].member1"] },
    { text: packed, type: "C", expressions: ["@.class_[1]", "@.class__last", "@.C_2", "@.C_3"] },
  ];
  expect(offsetsInCpp(subjects)).toEqual([80, 84, 16, 32, 36, 44]);
});

test("a runtime array is declared by its element, and Rust has the same members", async () => {
  const code = shader("comp", "layout(binding = 0) buffer Mesh { uint count; vec3 points[]; }; void main() {}");
  const [{ struct }] = (await reflected(code)).resources;
  const checks = "static_assert(sizeof(Mesh_points_element) == 16 && Mesh_points_element_offset == 16);";
  expect(compileCpp(hostDeclaration(struct, "cpp") + checks, ["-fsyntax-only"])).toBe("");
  const { points } = viewsOf(struct).viewMesh(new ArrayBuffer(48));
  expect(points.map(({ byteOffset }) => byteOffset)).toEqual([16, 32]);
  expect(hostDeclaration(struct, "rust")).toMatch(
    /pub count: u32,.*\n +pub padding_4: \[u8; 12\],[\s\S]*pub type Mesh_points_element = \[f32; 4\];/,
  );
});

test("a struct without offsets is refused", async () => {
  const text = "%f = OpTypeFloat 32\n%S = OpTypeStruct %f\n%p = OpTypePointer Uniform %S\n%v = OpVariable %p Uniform";
  const [{ struct }] = (await reflected(text)).resources;
  expect(() => hostDeclaration(struct, "cpp")).toThrow("does not say how member0 lies in memory");
});
