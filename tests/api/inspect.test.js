import { load } from "spirv-inspector";
import { fixtureBytes, fixtureText } from "../support/fixtures.js";
import { spirvAs } from "../support/reference.js";
import { spirvDis, using } from "./text-support.js";

const binary = fixtureBytes("cases/forms/module.spv");
const textOf = ({ tokens }) => tokens.map(({ text }) => text).join("");
const detailsOf = (module, label) => module.instruction(module.definition(module.idOf(label)));

let shader;
beforeAll(async () => {
  shader = await load(binary);
});
afterAll(() => shader.dispose());

describe("the listing", () => {
  test.each([
    ["friendly", []],
    ["raw", ["--raw-id"]],
  ])("in %s mode has the lines of spirv-dis", (mode, options) => {
    expect(shader.listing({ mode }).map(textOf)).toEqual(
      spirvDis(binary, "--no-header", "--no-indent", ...options)
        .trimEnd()
        .split("\n"),
    );
  });

  test("gives a range, cut at the end", () => {
    expect(shader.listing({ start: 3, count: 2 })).toEqual(shader.listing().slice(3, 5));
    expect(shader.listing({ start: shader.instructionCount - 1, count: 9 }).map(textOf)).toEqual(["OpFunctionEnd"]);
    expect(shader.listing({ start: 9999 })).toEqual([]);
    expect(() => shader.listing({ start: -1 })).toThrow("whole number");
    expect(() => shader.listing({ mode: "pretty" })).toThrow("friendly, raw, inline");
  });

  test("marks each token with its kind and id", () =>
    using('%7 = OpVariable %8 Private\nOpSource GLSL 450 %9 "a\n\x1b\\\\"\nOpUnknown(65000, 2) 5', (module) => {
      const words = module
        .listing()
        .map(({ tokens }) => tokens.filter(({ kind }) => kind !== "punctuation").map(Object.values));
      expect(words).toEqual([
        [
          ["result", "%7", 7],
          ["opcode", "OpVariable"],
          ["id", "%8", 8],
          ["enumerant", "Private"],
        ],
        [
          ["opcode", "OpSource"],
          ["enumerant", "GLSL"],
          ["number", "450"],
          ["id", "%9", 9],
          ["string", '"a\\n\\x1b\\\\"'],
        ],
        [
          ["raw", "OpUnknown(65000, 2)"],
          ["raw", "!5"],
        ],
      ]);
    }));

  test("indents blocks by their constructs, wherever they are in the file", () =>
    using(fixtureText("cases/text/blocks-out-of-structured-order.spvasm"), (module) => {
      const depth = (label, after = 0) =>
        module.listing({ start: module.definition(module.idOf(label)) + after, count: 1 })[0].depth;
      const labels = ["work", "entry", "header", "test", "then", "join", "continue", "done"];
      expect(labels.map((label) => depth(label))).toEqual([0, 0, 1, 1, 2, 1, 1, 0]);
      expect(depth("then", 1)).toBe(3);
    }));

  test("writes types and constants in place, but not where they are the subject", () => {
    const lines = shader.listing({ mode: "inline" }).map(textOf);
    expect(lines).toContain("%colour = OpVariable ptr<Output, vec4<f32>> Output");
    expect(lines).toContain("OpStore %total 0.0");
    return using("OpDecorate %a ArrayStride 4\n%f = OpTypeFloat 32\n%a = OpTypeRuntimeArray %f", (module) => {
      expect(module.listing({ mode: "inline" }).map(textOf)).toEqual([
        "OpDecorate %a ArrayStride 4",
        "%f = OpTypeFloat 32",
        "%a = OpTypeRuntimeArray f32",
      ]);
    });
  });
});

describe("labels", () => {
  const text =
    'OpName %mine "theirs"\nOpName %5 "mine"\n%mine = OpTypeBool\n%5 = OpTypeVoid\n%6 = OpTypePointer Input %mine\n%7 = OpUndef %6';

  test("are the names that the user wrote, while the disassembly is that of spirv-dis", () =>
    using(text, (module) => {
      expect(module.labels([1, 5, 6, 7, 99])).toEqual(["mine", "mine_0", "_ptr_Input_mine", "7", "99"]);
      expect(module.disassemble()).toContain("%theirs = OpTypeBool");
    }));

  test("lead back to ids", () =>
    using(text, (module) => {
      expect(["mine", "%mine_0", "5", "%7", "99", "theirs", ""].map(module.idOf)).toEqual([
        1,
        5,
        5,
        7,
        undefined,
        undefined,
        undefined,
      ]);
    }));
});

describe("an instruction's details", () => {
  test("have its type, operands, decorations and place", () => {
    expect(detailsOf(shader, "shade")).toMatchObject({
      id: 24,
      label: "shade",
      opcode: "OpVariable",
      text: "%shade = OpVariable %_ptr_Input_float Input",
      type: { text: "ptr<Input, f32>" },
      operands: [
        { name: "Result Type", text: "%_ptr_Input_float" },
        { name: "StorageClass", text: "Input" },
      ],
      decorations: [{ text: "Location 0" }],
      useCount: 4,
    });
    expect(detailsOf(shader, "i")).toMatchObject({ function: 4, block: 5 });
    expect(shader.instruction(1).wordOffset).toBe(7);
    expect(() => shader.instruction(shader.instructionCount)).toThrow("There is no instruction");
  });

  const declarations = `%f = OpTypeFloat 32\n%h = OpTypeFloat 16\n%u = OpTypeInt 32 0\n%v = OpTypeVector %f 3
    %two = OpConstant %u 2\n%tenth = OpConstant %f 0.1\n%n = OpSpecConstant %u 4\n%s = OpTypeStruct %f %v\n`;
  test.each([
    ["OpConstant %f 100", "100.0"],
    ["OpConstant %f 16777215", "16777215.0"],
    ["OpConstant %f -0x1p+128", "-inf"],
    ["OpConstant %h 0x1.8p+16", "nan"],
    ["OpConstant %h 1.5", "1.5"],
    ["OpSpecConstant %u 7", "7u"],
    ["OpConstantComposite %v %tenth %tenth %tenth", "vec3<f32>(0.1, 0.1, 0.1)"],
    ["OpConstantNull %s", "%s()"],
    ["OpTypeMatrix %v 4", "mat4x3<f32>"],
    ["OpTypeArray %s %two", "array<%s, 2>"],
    ["OpTypeArray %f %n", "array<f32, %n>"],
    ["OpTypeStruct %u %s", "struct { u32, %s }"],
    ["OpTypeFunction %f %u %h", "fn(u32, f16) -> f32"],
    ["OpTypeImage %f Cube 1 1 0 1 Unknown", "image<Cube, f32, depth, arrayed>"],
    ["OpUndef %f", undefined],
  ])("write out %s", (declaration, value) =>
    using(`${declarations}%it = ${declaration}`, (module) => expect(detailsOf(module, "it").value).toBe(value)),
  );

  test("end for types that contain themselves", () =>
    using(
      "OpMemberDecorate %s 0 Offset 0\n%s = OpTypeStruct %s\n%f = OpTypeFunction %f %f %f\n%p = OpTypePointer Input %p",
      (module) => {
        expect(detailsOf(module, "s").layout).toEqual([{ type: { id: 1, text: "%s" }, offset: 0, notes: [] }]);
        expect(detailsOf(module, "f").value).toMatch(/^fn\(fn\(.*\.\.\.$/);
        expect(detailsOf(module, "p").layout).toBeUndefined();
      },
    ));

  test("lay out the struct behind a variable", () => {
    const offsets = [0, 16, 64, 96]
      .map((offset, member) => `OpMemberDecorate %block ${member} Offset ${offset}\n`)
      .join("");
    const text = `OpMemberName %block 0 "position"\n${offsets}OpMemberDecorate %block 1 RowMajor
      OpMemberDecorate %block 1 MatrixStride 16\nOpDecorate %pair ArrayStride 16
      OpMemberDecorate %s 0 Offset 0\nOpMemberDecorate %s 1 Offset 16\n${declarations}
      %m = OpTypeMatrix %v 2\n%pair = OpTypeArray %f %two\n%block = OpTypeStruct %v %m %pair %s
      %blocks = OpTypeRuntimeArray %block\n%p = OpTypePointer Uniform %blocks\n%it = OpVariable %p Uniform`;
    return using(text, (module) => {
      expect(detailsOf(module, "it").layout).toMatchObject([
        { name: "position", type: { text: "vec3<f32>" }, offset: 0, size: 12, notes: ["then 4 bytes of padding"] },
        { type: { text: "mat2x3<f32>" }, offset: 16, size: 48, notes: ["RowMajor", "MatrixStride 16"] },
        { type: { text: "array<f32, 2>" }, offset: 64, size: 32, notes: ["ArrayStride 16"] },
        { type: { text: "%s" }, offset: 96, size: 28, notes: [] },
      ]);
    });
  });

  test("find no padding between members that are out of order", () =>
    using(fixtureText("cases/reflection/padding-out-of-order.spvasm"), (module) =>
      expect(detailsOf(module, "buf").layout.map(({ notes }) => notes)).toEqual([[], [], []]),
    ));
});

test("uses are every line that names the id, defined or not", async () => {
  const naming = shader.listing().filter(({ tokens }) => tokens.some(({ kind, id }) => kind === "id" && id === 8));
  expect(shader.uses(8).map(({ instruction }) => instruction)).toEqual(naming.map(({ instruction }) => instruction));
  expect(shader.uses(8).map((use) => use.function)).toEqual([undefined, 4, 4, 4, 4]);
  await using("OpNop\nOpStore %9 %9", (module) =>
    expect([module.definition(9), module.uses(9)]).toEqual([undefined, [{ instruction: 1 }]]),
  );
});

test("the overview accounts for every byte after the header", async () => {
  const overview = shader.overview();
  expect(overview).toMatchObject({
    bytes: 1200,
    byteOrder: "little",
    computedBound: 51,
    addressingModel: "Logical",
    memoryModel: "GLSL450",
    capabilities: ["Shader"],
    imports: [{ id: 1, name: "GLSL.std.450" }],
    functions: [{ id: 4, label: "main", bytes: overview.sections.at(-1).bytes }],
  });
  expect(overview.sections.reduce((sum, { bytes }) => sum + bytes, 0)).toBe(1180);
  await using(fixtureBytes("cases/forms/big-endian.spv"), (module) =>
    expect(module.overview()).toEqual({ ...overview, byteOrder: "big" }),
  );
  await using(spirvAs('OpCapability !60000\nOpExtension "SPV_X"'), (module) => {
    expect(module.overview()).toMatchObject({ capabilities: ["60000"], extensions: ["SPV_X"] });
  });
});

test.each([
  ["OpPhi %1 %2 %3 %4 %5", ["Result Type", "Variable", "Parent", "Variable", "Parent"]],
  ["OpFunctionCall %1 %2 %3 %4 %5", ["Result Type", "Function", "Argument 0", "Argument 1", "Argument 2"]],
  ["OpTypeStruct %1 %2 %3", ["Member 0 type", "Member 1 type", "Member 2 type"]],
])("each operand of %s has a name of its own", async (text, names) => {
  const module = await load(`%9 = ${text}`);
  expect(module.instruction(0).operands.map(({ name }) => name)).toEqual(names);
  module.dispose();
});
