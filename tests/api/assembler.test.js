import { vocabulary } from "spirv-inspector";
import { fixtureBytes, fixtureText } from "../support/fixtures.js";
import { spirvAs } from "../support/reference.js";
import { loadedWords, refusal, using, wordsOf } from "./text-support.js";

test.each([
  ["names that fill the gaps between numbers", "%a = OpUndef %2 %1 = OpUndef %b %c = OpUndef %4"],
  ["numbers in other bases", "%0x10 = OpUndef %010 %0 = OpUndef %09 %4294967295 = OpUndef %4294967296"],
  ["an instruction over several lines", "%a\n=\nOpLoad ; why not\n\t%b\n%c Aligned\n4"],
  ["a mask in any order", "OpStore %1 %2 Aligned|Volatile|Aligned 4"],
  ["a raw word for an operand", "%a = OpVariable %b !7 %c\n%d = OpUndef !3 4"],
  ["a raw word for an opcode", '!0x00060005 %a "name" -1 1.5 OpNop'],
  ["a raw word after a whole instruction", "OpReturn !5 6"],
  ["a raw word that continues an instruction", "OpStore %1 %2\n!2 !4"],
  ["OpUnknown", 'OpUnknown(5,4) "abcd" -1 1.5\nOpUnknown ( 0x10 , 2 ) %a !2 3'],
  ["a carriage return in a string", '%a = OpString "one\r\ntwo"'],
  ["a no-break space and an escape in a string", '%a = OpString "\u00a0\x1b[31m"'],
  ["a version line after the first instruction", "OpNop\n; Version: 1.5\nOpNop"],
])("%s gives the words of spirv-as", async (_, body) => {
  const text = `; Version: 1.2\n${body}`;
  expect(await loadedWords(text)).toEqual(wordsOf(spirvAs(text)));
});

test.each([0, 9000])(
  "a file's bytes stay as they are in a string that is not UTF-8, after %i comments",
  async (count) => {
    const text = `${"; licence\n".repeat(count)}%1 = OpString "\xe9"`;
    expect((await loadedWords(Buffer.from(text, "latin1"))).at(-1)).toBe(0xe9);
  },
);

test("names and indentation of every length give the words of spirv-as, wherever the text ends", async () => {
  const name = (length) => `%${"a1_Z".repeat(10).slice(0, length)}`;
  const lines = Array.from({ length: 40 }, (_, at) => `${" ".repeat(at)}${name(at + 1)} = OpUndef ${name(40 - at)}`);
  for (let count = 1; count <= lines.length; count++) {
    const text = `; Version: 1.2\n${lines.slice(0, count).join("\n")}`;
    expect(await loadedWords(text)).toEqual(wordsOf(spirvAs(text)));
  }
});

test("an id that is defined twice is left to the diagnostics", () =>
  using("%a = OpTypeVoid\n%a = OpTypeBool", (module) => expect(module.instructionCount).toBe(2)));

describe("an error", () => {
  test.each([
    ["OpNop\n  %a = OpLaod %b %c", "unknown-opcode", 2, 8, "Did you mean OpLoad?"],
    ["OpStore %a %b\nopreturn", "unknown-opcode", 2, 1, "Did you mean OpReturn?"],
    ["%a = TypeVoid", "unknown-opcode", 1, 6, "Did you mean OpTypeVoid?"],
    ["pCapability Shader\nOpNop", "unknown-opcode", 1, 1, "Did you mean OpCapability?"],
    ["OpCapability Shadr", "unknown-enumerant", 1, 14, "Did you mean Shader?"],
    ["OpCapability RayQuery", "unknown-enumerant", 1, 14, "Did you mean RayQueryKHR?"],
    ["OpCapability 1", "unknown-enumerant", 1, 14, "Did you mean Shader?"],
    ["OpCapability 60000", "unknown-enumerant", 1, 14, "Write !60000"],
    ["OpStore %a %b Volatile|Alinged 4", "unknown-enumerant", 1, 24, "Did you mean Aligned?"],
    ["OpStore %a %b\n  Volatle", "unknown-enumerant", 2, 3, "Did you mean Volatile?"],
    [
      '%s = OpExtInstImport "GLSL.std.450"\n%a = OpExtInst %t %s Sqr',
      "unknown-extended-instruction",
      2,
      22,
      "Did you mean Sqrt?",
    ],
    ["%a = OpExtInst %t %s Sqrt", "unknown-extended-instruction", 1, 22, "OpExtInstImport"],
    ["%a = OpSpecConstantOp %t OpIAdd", "missing-operand", 1, 6, "without its Op"],
    ["%a = OpSpecConstantOp %t IAd", "unknown-opcode", 1, 26, "Did you mean IAdd?"],
    ["OpStore %a\nOpReturn", "missing-operand", 1, 1, "its Object operand"],
    ["OpReturn %a", "extra-operand", 1, 10, "OpReturn takes no more operands"],
    ["OpTypeVoid", "missing-result", 1, 1, "%name = OpTypeVoid"],
    ["%a = OpReturn", "unexpected-result", 1, 1, "has no result"],
    ["OpBranch next", "syntax", 1, 10, "an id"],
    ["OpBranch %a.b", "illegal-id", 1, 10, "letters, digits and underscores"],
    ["OpName %a “main”", "syntax", 1, 11, "curly quotes"],
    ['OpName %a "main\nOpNop', "unterminated-string", 1, 11, "no closing quote"],
    ['OpName %a "two\n色🙂" 5', "extra-operand", 2, 6, "one too many"],
    ["%a = OpConstant %t 1", "untyped-literal", 1, 20, "defined earlier"],
    ["OpSwitch %a %b 1 %c", "untyped-literal", 1, 16, "selector"],
    ["OpNop\n%a =", "syntax", 2, 5, "The text ends"],
    ["OpStore %a %b\n...\nOpNop", "syntax", 2, 1, "left out"],
    ["OpUnknown(5, 3) 1", "wrong-word-count", 1, 1, "The word count is 3"],
    ["OpUnknown(70000, 1)", "syntax", 1, 11, "below 65536"],
    ["\x1b[34mOpNop\x1b[0m \x1b]0;title\x07", "extra-operand", 1, 16, '"\\x1b]0"'],
  ])("in %j is placed and explained", async (text, code, line, column, words) => {
    expect(await refusal(text)).toMatchObject({
      name: "SpirvError",
      code,
      line,
      column,
      message: expect.stringContaining(words),
    });
  });

  test("names the limit on an instruction's length", async () => {
    expect(await refusal(`%a = OpString "${"x".repeat(262_132)}"`)).toMatchObject({ code: "instruction-too-long" });
    expect(await loadedWords(`%a = OpString "${"x".repeat(262_131)}"`)).toHaveLength(5 + 65_535);
  });
});

describe("without a version line", () => {
  const version = (text) => using(text, (module) => module.header.version);
  const shader = (listed, storage) =>
    `OpEntryPoint GLCompute %main "main" ${listed}\n%v = OpVariable %pointer ${storage}\n%main = OpFunction %void None %fn`;

  test("an interface in the manner of 1.0 has nothing missing", () =>
    using(fixtureBytes("cases/forms/dis-no-header.spvasm"), (module) => {
      expect(module.header.version).toBe("1.3");
      expect(module.entryPoints()[0].missing).toEqual([]);
    }));

  test("the version is the latest unless the module shows otherwise", async () => {
    expect(await version(shader("%v", "Private"))).toBe("1.6");
    expect(await version(shader("%v", "Input"))).toBe("1.6");
    expect(await version(`${shader("", "Private")}\n%c = OpCopyLogical %t %u`)).toBe("1.6");
    expect(await version("OpDecorate %s BufferBlock")).toBe("1.3");
  });
});

describe("lines of the text", () => {
  const text = '; a comment\nOpNop\n\n%a = OpString "x\ny"\n!0x10000 !0x10000\nOpReturn';

  test("lead to instructions and back", () =>
    using(text, (module) => {
      expect([0, 1, 2, 3, 4, 5].map(module.textLine)).toEqual([2, 4, 6, 6, 7, undefined]);
      expect([1, 2, 3, 4, 5, 6, 7, 99].map(module.instructionAtLine)).toEqual([undefined, 0, 0, 1, 1, 2, 4, 4]);
    }));

  test("count from the top of a pasted message", () =>
    using(`It fails:\n\`\`\`\n${fixtureText("cases/forms/dis-default.spvasm")}\`\`\`\n`, (module) =>
      expect(module.textLine(0)).toBe(8),
    ));

  test("are absent for a binary", () =>
    using(fixtureBytes("cases/forms/module.spv"), (module) => {
      expect([module.textLine(0), module.instructionAtLine(1)]).toEqual([undefined, undefined]);
    }));
});

test("the vocabulary has opcodes with their operands, enumerants and extended instructions", async () => {
  const { opcodes, enumerants, extendedInstructions } = await vocabulary();
  expect(opcodes).toContainEqual({
    name: "OpLoad",
    operands: "<Result Type> <Pointer> [<MemoryAccess>]",
    hasResult: true,
  });
  expect(enumerants).toContainEqual({ name: "Workgroup", kind: "StorageClass" });
  expect(extendedInstructions).toContainEqual({ name: "Sqrt", set: "GLSL.std.450" });
});
