import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fixturePath, fixtureText } from "../support/fixtures.js";
import { seeded } from "../support/random.js";
import { reference } from "../support/reference.js";
import { useScratchFolder } from "../support/scratch.js";
import { loadedWords, using } from "./text-support.js";

const scratch = useScratchFolder();

function compiled(options) {
  const output = join(scratch(), "out.spv");
  reference("glslang", ["-V", ...options, "-o", output, fixturePath("cases/forms/source.frag")]);
  return readFileSync(output);
}

test.each([["-g"], ["-g --target-env vulkan1.2"], ["-gVS"]])(
  "glslang %s links instructions with their lines",
  (options) =>
    using(compiled(options.split(" ")), (module) => {
      const [file, ...others] = module.sources();
      expect(others).toEqual([]);
      expect(file).toMatchObject({
        name: expect.stringMatching(/source\.frag$/),
        language: "GLSL",
        text: fixtureText("cases/forms/source.frag"),
      });
      const { instruction, source } = module.instruction(module.search("OpFAdd")[0].instruction);
      expect(file.text.split("\n")[source.line - 1]).toContain("total += weights[i]");
      expect(
        file.lines.find((run) => run.instruction <= instruction && instruction < run.instruction + run.count).line,
      ).toBe(source.line);
    }),
);

test("continued text is joined", () =>
  using(fixtureText("cases/text/source-continued.spvasm"), (module) => {
    expect(module.sources()).toEqual([
      { name: "split.comp", language: "GLSL", text: "#version 450\nvoid main() {\n}\n", lines: [] },
    ]);
  }));

test("a line lasts until the next marker or the end of its block", () => {
  const text = [
    '%a = OpString "a"',
    '%b = OpString "b"',
    "OpLine %a 1 2",
    "OpNop",
    "OpLine %b 3 4",
    "OpLine %a 5 6",
    "OpNop",
    "OpNop",
    "OpNoLine",
    "OpNop",
    "OpLine %b 7 8",
    "OpReturn",
    "%next = OpLabel",
    "OpLine %nothing 9 9",
    "OpNop",
  ];
  return using(text.join("\n"), (module) => {
    expect(module.sources()).toEqual([
      {
        name: "a",
        lines: [
          { line: 1, instruction: 3, count: 1 },
          { line: 5, instruction: 6, count: 2 },
        ],
      },
      { name: "b", lines: [{ line: 7, instruction: 11, count: 1 }] },
    ]);
    expect([9, 11, 12, 14].map((index) => module.instruction(index).source)).toEqual([
      undefined,
      { file: 1, line: 7, column: 8 },
      undefined,
      undefined,
    ]);
  });
});

test.each([
  [
    "NonSemantic.Shader.DebugInfo.100",
    "%more = OpExtInst %u %set DebugSourceContinued %rest",
    "%five %five %source %five",
    "one two",
  ],
  ["OpenCL.DebugInfo.100", "", "5 5 %source HLSL", "one"],
])("%s gives a file's text and language", (set, continued, unit, text) => {
  const module = `%set = OpExtInstImport "${set}"\n%name = OpString "a.hlsl"\n%text = OpString "one"\n%rest = OpString " two"
    %u = OpTypeInt 32 0\n%five = OpConstant %u 5\n%source = OpExtInst %u %set DebugSource %name %text\n${continued}
    %unit = OpExtInst %u %set DebugCompilationUnit ${unit}`;
  return using(module, ({ sources }) =>
    expect(sources()).toEqual([{ name: "a.hlsl", language: "HLSL", text, lines: [] }]),
  );
});

/** Compiles GLSL files, of which the first is the shader, and gives what `read` finds in the module. */
function withCompiled(files, option, read) {
  for (const [name, text] of Object.entries(files)) writeFileSync(join(scratch(), name), text);
  const output = join(scratch(), "out.spv");
  const { stdout, ok } = reference("glslang", ["-V", option, "-o", output, join(scratch(), Object.keys(files)[0])]);
  if (!ok) throw new Error(stdout);
  return using(readFileSync(output), read);
}

const instructionWith = (module, pattern) =>
  module.instruction(
    module.listing().find(({ tokens }) => pattern.test(tokens.map(({ text }) => text).join(""))).instruction,
  );

/** The line that an instruction is said to come from, which the two ways of asking must agree on. */
function quoted(module, pattern) {
  const { source, statedSource } = instructionWith(module, pattern);
  expect(module.sources()[source.file].text?.split(/\r?\n/)[source.line - 1]).toBe(statedSource.text);
  return statedSource.text?.trim();
}

describe.each(["-g", "-gVS"])("with glslang %s", (option) => {
  test("a line after #line is the one that the compiler meant", () =>
    withCompiled({ "a.frag": fixtureText("cases/reflection/line-directive.frag") }, option, (module) => {
      expect(quoted(module, /OpExtInst .* Sin %/)).toBe("float a = sin(uv.x);");
      expect(instructionWith(module, /OpExtInst .* Sin %/).statedSource.line).toBe(2);
      expect(quoted(module, /OpFMul/)).toMatch(/^float prelude/);
    }));

  const calls = ["sin", "cos", "tan", "exp", "log", "sqrt"];
  test.each([1, 2, 3, 4, 5, 6])("calls are found under random directives and includes, seed %i", (seed) => {
    const random = seeded(seed);
    const files = {};
    const directive = (index) =>
      random.pick([
        "",
        `#line ${1 + random.below(12)}`,
        `  #  line ${100 * index + 100} ${random.below(3)} // a comment`,
        `#line ${1 + random.below(12)} "part${random.below(2)}.glsl"`,
        "/*\n#line 1\n*/",
        "#if 0\n#line 2\n#endif",
      ]);
    const definitions = calls.map((call, index) => {
      const text = `${directive(index)}\nfloat f${index}(float x) {\n  return ${call}(x);\n}\n`;
      if (random.chance(0.6)) return text;
      files[`${call}.h`] = text;
      return `#include "${call}.h"\n`;
    });
    const shader = `#version 450\n#extension GL_GOOGLE_include_directive : require\nlayout(location=0) out float o;
      ${definitions.join("")}void main() { o = ${calls.map((_, index) => `f${index}(o)`).join(" + ")}; }\n`;
    const ending = random.pick(["\n", "\r\n"]);
    return withCompiled({ "a.frag": shader.replaceAll("\n", ending), ...files }, option, (module) => {
      expect(calls.map((call) => quoted(module, new RegExp(`OpExtInst .* ${call} %`, "i")))).toEqual(
        calls.map((call) => `return ${call}(x);`),
      );
    });
  });

  test.each([
    ["two lines of one function share its number", "#line 7\no = cos(o);\n#line 7\no = sin(o);"],
    ["its number comes from a macro", "#define START 3\n#line START\no = sin(o);"],
  ])("nothing is quoted where %s", (_, body) => {
    const text = `#version 450\nlayout(location=0) out float o;\n\nvoid main() {\n${body}\n}`;
    return withCompiled({ "a.frag": text }, option, (module) => {
      const { source, statedSource } = instructionWith(module, /OpExtInst .* Sin %/);
      expect(statedSource).toEqual({ file: expect.stringMatching(/a\.frag$/), line: source.line, unmatched: true });
      expect(module.sources()[source.file]).toMatchObject({ unmatched: true });
      expect(module.sources()[source.file].text).toBeUndefined();
    });
  });
});

test("debug information gives functions and variables the lines that declare them", () =>
  withCompiled({ "a.frag": fixtureText("cases/reflection/line-directive.frag") }, "-gVS", (module) => {
    expect([/^%main =/, /^%uv =/, /^%o =/, /^%b =/, /^%x =/].map((pattern) => quoted(module, pattern))).toEqual([
      "void main() {",
      "layout(location=0) in vec2 uv;",
      "layout(location=0) out vec4 o;",
      "float b = cos(uv.y);",
      "float prelude(float x) { return x * 0.5; }",
    ]);
  }));

test.each([
  ["obeys #line", 2],
  ["counts the rows of its text, as early versions do", 3],
])("the instructions show that DXC %s", async (_, line) => {
  const marked = (marker, instruction) => `OpLine %file ${marker} 7\n${instruction}`;
  const text = (rows, ...rest) =>
    `%file = OpString "a.hlsl"\nOpSource HLSL 600 %file "#line 1 \\"a.hlsl\\"\nvoid main() {\n${rows}\n}"\n${rest.join("\n")}`;
  const byColumn = text("  x = first();\n  longer = 2;", marked(line, "OpNop"));
  const byName = text("  x = first();\n  y = second();", 'OpName %x "x"', marked(line, "OpStore %x %value"));
  for (const module of [byColumn, byName]) {
    const words = new Uint32Array(await loadedWords(module));
    words[2] = 14 << 16;
    await using(words, (loaded) => expect(quoted(loaded, /OpNop|OpStore/)).toBe("x = first();"));
  }
});
