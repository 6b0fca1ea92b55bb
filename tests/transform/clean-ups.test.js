import { load } from "spirv-inspector";
import { spirvOpt } from "../generator/compile.js";
import { cases } from "../support/fixtures.js";
import { spirvAs } from "../support/reference.js";
import { afterPass, shader, transformed } from "./support.js";

describe("tidy", () => {
  const notes = '%file = OpString "a"';
  const line = (number) => `OpLine %file ${number} 0`;
  const [a, b] = ["%a = OpUndef %uint", "%b = OpUndef %uint"];
  const nextBlock = ["OpBranch %next", "%next = OpLabel"];
  const [merge, ...branch] = ["OpSelectionMerge %end None", "OpBranchConditional %true %end %end", "%end = OpLabel"];

  test.each([
    ["OpNop", ["OpNop", a], [a]],
    ["a repeated line", [line(1), a, line(1), b], [line(1), a, b]],
    ["a line that covers nothing", [line(1), "OpNop", line(2), a], [line(2), a]],
    ["a detour", [line(1), a, line(2), "OpNoLine", line(1), b], [line(1), a, b]],
    ["OpNoLine after the end of a block", [line(1), ...nextBlock, "OpNoLine"], [line(1), ...nextBlock]],
    ["a line between a merge and its branch", [merge, line(1), "OpNoLine", ...branch], [merge, ...branch]],
  ])("drops %s", async (_, before, after) => {
    const { lines } = await afterPass("tidy", shader({ notes, body: before.join("\n") }));
    expect(lines.slice(lines.indexOf("%main_entry = OpLabel") + 1, -2)).toEqual(after);
  });

  test("keeps a line that is restated in the next block, and an OpNoLine that ends one", async () => {
    const body = [line(1), ...nextBlock, line(1), a, "OpNoLine", b].join("\n");
    expect((await afterPass("tidy", shader({ notes, body }))).changed).toBe(false);
  });

  test("drops a DebugLine between a merge and its branch", async () => {
    const { lines } = await afterPass(
      "tidy",
      shader({
        top: 'OpExtension "SPV_KHR_non_semantic_info"\n%debug = OpExtInstImport "NonSemantic.Shader.DebugInfo.100"',
        notes: `${notes}\nOpName %at "at"`,
        globals: "%source = OpExtInst %void %debug DebugSource %file",
        body: [merge, "%at = OpExtInst %void %debug DebugLine %source %u1 %u1 %u0 %u0", ...branch].join("\n"),
      }),
    );
    expect(lines.join()).not.toMatch("%at");
  });

  test("keeps an OpNop that has operands, which is something else damaged", async () => {
    const { changed } = await afterPass("tidy", shader({ body: "!0x00020000 !1" }), { isValid: false });
    expect(changed).toBe(false);
  });

  test.each([2, 4000])("corrects an id bound of %i", async (bound) => {
    const right = spirvAs(shader({}));
    const wrong = Buffer.from(right);
    wrong.writeUInt32LE(bound, 12);
    expect((await transformed(wrong, ["tidy"])).bytes).toEqual(right);
  });
});

describe("strip-debug", () => {
  test("drops sources, names and lines, and keeps the strings that other instructions need", async () => {
    const { lines, decisions } = await afterPass(
      "strip-debug",
      shader({
        top: 'OpExtension "SPV_KHR_non_semantic_info"\n%printf = OpExtInstImport "NonSemantic.DebugPrintf"',
        notes: `%file = OpString "a.comp"
          %format = OpString "%u"
          OpSource GLSL 450 %file "void"
          OpSourceContinued " main"
          OpSourceExtension "GL_EXT_debug_printf"
          OpName %main "main"
          OpName %file "file"
          OpModuleProcessed "nothing"`,
        body: "OpLine %file 1 1\n%print = OpExtInst %void %printf 1 %format %u1\nOpNoLine",
      }),
    );
    expect(lines.filter((line) => /Source|Name|Line|String|Processed|Extension/.test(line))).toEqual([
      'OpExtension "SPV_KHR_non_semantic_info"',
      '%format = OpString "%u"',
    ]);
    const reasons = decisions.map(({ reason }) => reason);
    expect(reasons).toContain("kept: the OpExtInst %print needs it, and stays");
    expect(reasons).toContain("removed 2 OpName instructions: they only describe the source");
  });

  test("keeps a string that an unknown instruction may use", async () => {
    const text = shader({ notes: '%text = OpString "a"', body: "!0x0002fff0 %text" });
    expect((await afterPass("strip-debug", text, { isValid: false })).reasons.text).toMatch(/^kept: the unknown/);
  });
});

describe("compact-ids", () => {
  test.each(cases("control-flow"))("numbers $name as spirv-opt does", async ({ text }) => {
    const input = spirvAs(text);
    const { bytes } = await transformed(input, ["compact-ids"]);
    expect(bytes.subarray(12)).toEqual(spirvOpt(input, ["--skip-validation", "--compact-ids"]).subarray(12));
  });

  test("renumbers the ids in masks, modes and constant operations, and no literal", async () => {
    const text = shader({
      version: "1.5",
      top: "OpCapability VulkanMemoryModel",
      globals: `%900 = OpConstant %uint 2
        %901 = OpConstant %uint 900
        %sum = OpSpecConstantOp %uint IAdd %900 %901
        %pointer = OpTypePointer Workgroup %uint
        %shared = OpVariable %pointer Workgroup`,
      list: "%shared",
      body: "OpStore %shared %sum Aligned|MakePointerAvailable|NonPrivatePointer 4 %900",
    }).replace("GLSL450", "Vulkan");
    const { bytes } = await afterPass("compact-ids", text);
    const module = await load(bytes);
    expect(module.header.bound).toBe(text.match(/^\s*%\w+ =/gm).length + 1);
    expect(module.disassemble()).toMatch("OpConstant %uint 900");
  });

  test("keeps an undefined id apart from the rest", async () => {
    const body = "%sum = OpIAdd %uint %4000000000 %4000000000";
    const { lines } = await afterPass("compact-ids", shader({ body }), { isValid: false });
    expect(lines).toContain("%sum = OpIAdd %uint %13 %13");
  });
});
