import { cases, fixtureBytes, fixtureText } from "../support/fixtures.js";
import { seeded } from "../support/random.js";
import { spirvAs } from "../support/reference.js";
import { expectAgreement, loadedWords, moduleBytes, using, wordsOf } from "./text-support.js";

const lines = (input, options) =>
  using(input, (module) =>
    module
      .disassemble(options)
      .split("\n")
      .slice(5)
      .map((line) => line.trim())
      .filter(Boolean),
  );
const instruction = (opcode, ...operands) => [((operands.length + 1) << 16) | opcode, ...operands];

test.each(cases("text").filter(({ name }) => !name.startsWith("unknown-")))(
  "$name agrees with SPIRV-Tools",
  ({ text }) => expectAgreement(text),
);

describe("friendly names", () => {
  const odd = [
    "",
    "_",
    "x",
    "x_0",
    "x_1",
    "x_0_0",
    "a.b",
    "a b",
    "é",
    "3",
    "7",
    "12",
    "007",
    "12_0",
    "int",
    "int_1",
    "true",
  ];
  const declarations = [
    () => "OpTypeVoid",
    () => "OpTypeInt 32 1",
    () => "OpConstant %1 1",
    () => "OpConstant %1 -1",
    () => "OpUndef %1",
    () => "OpConstantTrue %1",
    () => 'OpTypeOpaque "a b"',
    (id) => `OpTypeStruct ${id()}`,
    (id) => `OpTypeVector ${id()} 2`,
    (id) => `OpTypeArray ${id()} ${id()}`,
    (id) => `OpTypePointer Private ${id()}`,
  ];

  test.each(Array.from({ length: 30 }, (_, seed) => seed))("collide as in spirv-dis, seed %i", (seed) => {
    const random = seeded(seed);
    const id = () => `%${1 + random.below(32)}`;
    const name = () => (random.chance(0.1) ? "n".repeat(245 + random.below(14)) : random.pick(odd));
    const body = [
      ...Array.from({ length: 20 }, () => `OpName ${id()} "${name()}"`),
      ...Array.from(
        { length: 4 },
        () => `OpDecorate ${id()} BuiltIn ${random.pick(["Position", "SampleId", "ViewIndex"])}`,
      ),
      ...Array.from({ length: 28 }, (_, index) => `%${index + 2} = ${random.pick(declarations)(id)}`),
    ];
    return expectAgreement(
      ["%1 = OpTypeInt 32 1", ...(seed % 2 ? random.shuffled(body) : body)].join("\n").replace(/^/, "; Version: 1.0\n"),
    );
  });

  test("stay short along a chain of types", () => {
    const chain = Array.from({ length: 2000 }, (_, index) => `%${index + 2} = OpTypeArray %${index + 1} %${index + 1}`);
    return expectAgreement(`; Version: 1.0\n%1 = OpTypeBool\n${chain.join("\n")}`);
  });
});

describe("a broken module", () => {
  test.each([
    ["unknown-opcode", "OpUnknown(65000, 3) !1 !42"],
    ["unknown-enumerants", "OpDecorate %uint !60001 !5"],
    ["unknown-extended-instruction-set", "%8 = OpExtInst %uint %1 !9 !5"],
  ])("with an %s shows raw words", async (name, line) => {
    const text = fixtureText(`cases/text/${name}.spvasm`);
    expect(await loadedWords(text)).toEqual(wordsOf(spirvAs(text)));
    expect(await lines(text)).toContain(line);
  });

  test.each([
    ["too few operands", instruction(62, 1), ["OpUnknown(62, 2) %1 ; OpStore with too few operands"]],
    ["too many operands", instruction(253, 9), ["OpUnknown(253, 2) !9 ; OpReturn with too many operands"]],
    ["a string without an end", instruction(7, 1, 0x61616161), ["%1 = OpString !0x61616161"]],
    ["bytes after a string's end", instruction(7, 1, 0x61000061), ["%1 = OpString !0x61000061"]],
    ["a string that is not UTF-8", instruction(7, 1, 0xe9), ["%1 = OpString !233"]],
    [
      "a constant before its type",
      [...instruction(43, 1, 2, 5), ...instruction(21, 1, 32, 0)],
      ["%2 = OpConstant %1 !5", "%1 = OpTypeInt 32 0"],
    ],
    [
      "a literal with spare bits set",
      [...instruction(21, 1, 8, 0), ...instruction(43, 1, 2, 256)],
      ["%1 = OpTypeInt 8 0", "%2 = OpConstant %1 !256"],
    ],
    [
      "a last instruction cut short",
      [...instruction(62, 1, 2), 0x0004003d, 1],
      ["OpStore %1 %2", "; The module ends before this instruction does.", "!0x0004003d !1"],
    ],
  ])("with %s prints every word", async (_, words, expected) => {
    expect(await lines(moduleBytes(words), { rawIds: true })).toEqual(expected);
    const text = await using(moduleBytes(words), (module) => module.disassemble({ rawIds: true }));
    expect((await loadedWords(text)).slice(5)).toEqual(words);
  });

  test("assembles back to the same words after any damage", async () => {
    const random = seeded(1);
    const originals = [
      wordsOf(fixtureBytes("cases/forms/module.spv")),
      ...(await Promise.all(cases("text").map(({ text }) => loadedWords(text)))),
    ];
    for (let round = 0; round < 3000; round++) {
      const words = [...random.pick(originals)];
      for (let left = 1 + random.below(4); left > 0; left--) {
        const at = 5 + random.below(words.length - 5);
        words[at] =
          random.pick([words[at] ^ (1 << random.below(32)), random.below(60), random.word(), random.pick(words)]) >>> 0;
      }
      if (random.chance(0.2)) words.length = 5 + random.below(words.length - 5);
      const text = await using(new Uint32Array(words), (module) => module.disassemble({ rawIds: true }));
      expect((await loadedWords(text)).slice(5).join()).toBe(words.slice(5).join());
    }
  });
});
