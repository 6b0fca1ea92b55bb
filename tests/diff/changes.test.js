import { load } from "spirv-inspector";
import { cases } from "../support/fixtures.js";
import { seeded } from "../support/random.js";
import { chains, shapes } from "../support/shapes.js";
import { edits, instructionsOf, renumbered, reordered, stripped } from "./editing.js";
import { editCount, faultsOf } from "./promises.js";
import { edited, part, shader } from "./shader.js";

async function compared(text, options, base = shader) {
  const [before, after] = [await load(base), await load(text)];
  const diff = before.diff(after, options);
  if (!options?.ignoreDebug) expect(faultsOf(before, after, diff)).toEqual([]);
  const lineOf = (change) =>
    (change.after === undefined ? before.instruction(change.before) : after.instruction(change.after)).text;
  return { ...diff, lines: diff.changes.map((change) => `${change.kind} ${lineOf(change)}`) };
}

describe("one edit is one change", () => {
  test.each([
    ["an opcode", ["OpIMul", "OpISub"], "changed %scaled = OpISub %uint %value %scale"],
    ["an operand", ["%value %scale", "%scale %scale"], "changed %scaled = OpIMul %uint %scale %scale"],
    ["a constant, and not its users", ["%uint 10", "%uint 11"], "changed %ten = OpConstant %uint 11"],
    ["a type, and not its users", ["OpTypeInt 32 0", "OpTypeInt 32 1"], "changed %uint = OpTypeInt 32 1"],
    ["a decoration", ["Binding 0", "Binding 2"], "changed OpDecorate %data Binding 2"],
    ["a new instruction", ["OpStore %first %scaled", "OpStore %second %one\n$&"], "added OpStore %second %one"],
    ["a lost definition", ["%scale = OpLoad %uint %second\n", ""], "removed %scale = OpLoad %uint %second"],
  ])("%s", async (_, replacement, line) => {
    const { same, lines } = await compared(edited(replacement));
    expect({ same, lines }).toEqual({ same: false, lines: [line] });
  });

  test("a function that moved", async () => {
    const twice = part("%twice = OpFunction");
    const { changes } = await compared(edited([twice, ""], ["%main = OpFunction", `${twice}$&`]));
    expect(changes).toEqual([{ kind: "moved", before: 48, after: 27, count: 6 }]);
  });

  test("a block that moved", async () => {
    const then = part("%then = OpLabel", "%else = OpLabel");
    const { changes } = await compared(edited([then, ""], ["%merge = OpLabel", `${then}$&`]));
    expect(changes).toMatchObject([{ kind: "moved" }]);
  });
});

describe("the summary", () => {
  const summaryOf = async (...replacements) =>
    (await compared(edited(...replacements), { validation: {} })).summary.map(({ topic, kind, subject, was, now }) =>
      [`${topic} ${kind}`, subject, was, now].filter(Boolean).join(" | "),
    );

  test.each([
    [["OpMemoryModel", "OpCapability Float64\n$&"], "capability added | Float64"],
    [
      ["LocalSize 1 1 1", "LocalSize 64 1 1"],
      "entry point changed | mode of %main | LocalSize 1 1 1 | LocalSize 64 1 1",
    ],
    [
      ["Binding 0", "Binding 2"],
      "binding changed | %data | set 0, binding 0, StorageBuffer %Data | set 0, binding 2, StorageBuffer %Data",
    ],
    [["Offset 4", "Offset 16"], 'layout changed | member 1 of %Data, "scale" | u32 at offset 4 | u32 at offset 16'],
    [["%uint 10", "%uint 11"], "constant changed | %ten | 10 | 11"],
    [["OpIMul", "OpISub"], "function changed | %main | 1 change"],
    [["1.3", "1.2"], "module changed | SPIR-V version | 1.3 | 1.2"],
  ])("of %j", async (replacement, finding) => {
    expect(await summaryOf(replacement)).toContain(finding);
  });

  test("names the problems that appeared and went, and not those that stayed", async () => {
    const [stays, goes, comes] = [
      ["%x %x", "%x %stays"],
      ["%value %ten", "%value %goes"],
      ["%value %scale", "%value %comes"],
    ];
    const { summary } = await compared(edited(stays, comes), { validation: {} }, edited(stays, goes));
    expect(summary.filter(({ topic }) => topic === "problem")).toMatchObject([
      { kind: "added", subject: expect.stringContaining("%comes") },
      { kind: "removed", subject: expect.stringContaining("%goes") },
    ]);
  });

  test("another version is a difference, though no instruction changed", async () => {
    expect(await compared(edited(["1.3", "1.4"]))).toMatchObject({ same: false, changes: [] });
  });
});

describe("debug information", () => {
  const bare = shader.replace(/^(OpName|OpMemberName|OpLine|%file).*\n/gm, "");

  test("is all that a stripped module lacks", async () => {
    const { lines } = await compared(bare);
    expect(lines.map((line) => /^removed (?:%file = )?(Op\w+)/.exec(line)?.[1])).toEqual([
      "OpString",
      "OpName",
      "OpName",
      "OpName",
      "OpMemberName",
      "OpName",
      "OpLine",
    ]);
  });

  test("is left out on request, and nothing else is", async () => {
    expect(await compared(bare, { ignoreDebug: true })).toMatchObject({ same: true });
    const { lines } = await compared(bare.replace("OpIMul", "OpISub"), { ignoreDebug: true });
    expect(lines).toEqual(["changed %scaled = OpISub %uint %value %scale"]);
  });
});

describe("seeded pairs", () => {
  const texts = [
    shader,
    shapes.functions(6),
    shapes.blocks(6),
    shapes.entryPoints(5),
    ...cases("private-to-local").map(({ text }) => text),
  ];

  test.each(Array.from({ length: 40 }, (_, seed) => seed))(
    "%i: numbering and order are no change, and no report is wrong",
    async (seed) => {
      const random = seeded(seed);
      const source = await load(texts[seed % texts.length]);
      let instructions = instructionsOf(source);
      expect(source.diff(await renumbered(source, reordered(instructions, random), random)).changes).toEqual([]);
      for (let count = 0; count < 6; count++) {
        instructions = random.pick(Object.values(edits(instructions, random)))() ?? instructions;
        const after = await renumbered(source, random.chance(0.3) ? stripped(instructions) : instructions, random);
        expect(faultsOf(source, after, source.diff(after))).toEqual([]);
      }
      const unrelated = await load(random.pick(texts));
      expect(faultsOf(source, unrelated, source.diff(unrelated))).toEqual([]);
    },
  );

  test.each(
    Object.entries({
      ...shapes,
      ...Object.fromEntries(Object.entries(chains).map(([name, make]) => [`chained ${name}`, make])),
    }),
  )("one edit among a thousand alike: %s", async (_, make) => {
    const random = seeded(1);
    const source = await load(make(1000));
    const instructions = instructionsOf(source);
    const made = edits(instructions, random);
    for (const edit of ["insert an instruction", "insert a block", "change an opcode"].map(
      (name) => made[name]() ?? instructions,
    )) {
      expect(editCount(source.diff(await renumbered(source, edit, random)))).toBeLessThanOrEqual(3);
    }
  });
});

test("only a module can be compared", async () => {
  const module = await load(shader);
  expect(() => module.diff(module.toBinary())).toThrow(expect.objectContaining({ code: "bad-argument" }));
  const gone = await load(shader);
  gone.dispose();
  expect(() => module.diff(gone)).toThrow(expect.objectContaining({ code: "disposed" }));
});
