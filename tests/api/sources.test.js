import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fixturePath, fixtureText } from "../support/fixtures.js";
import { reference } from "../support/reference.js";
import { useScratchFolder } from "../support/scratch.js";
import { using } from "./text-support.js";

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
