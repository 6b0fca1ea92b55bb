import { load } from "spirv-inspector";
import { cases, fixtureText } from "../support/fixtures.js";
import { seeded } from "../support/random.js";
import { spirvAs, validationError } from "../support/reference.js";
import { emptyInterfaces, locatedInstructions, repairs } from "./damage.js";
import { afterPass, refusalOf, shader, transformed } from "./support.js";

const defined = (lines) => lines.flatMap((line) => /^%(\w+) =/.exec(line)?.[1] ?? []);
const validCases = ["global-order", "control-flow", "interface", "private-to-local"]
  .flatMap(cases)
  .map(({ name, text }) => ({ name, bytes: spirvAs(text) }))
  .filter(({ bytes }) => validationError(bytes) === "");

test.each(repairs)("$pass makes damaged modules valid again", async ({ pass, damage }) => {
  let broken = 0;
  for (const [seed, { name, bytes }] of [...validCases, ...validCases].entries()) {
    const damaged = damage(bytes, seeded(seed));
    if (damaged.equals(bytes)) continue;
    if (validationError(damaged)) ++broken;
    expect([name, validationError((await transformed(damaged, [pass])).bytes)]).toEqual([name, ""]);
  }
  expect(broken).toBeGreaterThan(10);
});

describe("order-globals", () => {
  const text = (name) => fixtureText(`cases/global-order/${name}.spvasm`);

  test("leaves a valid module alone", async () => {
    for (const { name, bytes } of validCases) {
      expect([name, (await transformed(bytes, ["order-globals"])).isChanged]).toEqual([name, false]);
    }
  });

  test("interleaves types and constants", async () => {
    const { lines, reasons } = await afterPass("order-globals", text("spec-constant-array-length-reversed"));
    expect(defined(lines)).toEqual(["uint", "count", "doubled", "array", "ptr", "buffer"]);
    expect(reasons.doubled).toBe("put ahead of %array, which needs it");
  });

  test("makes a constant wait for the real pointer type", async () => {
    const { lines } = await afterPass("order-globals", text("forward-pointer-out-of-order"));
    expect(lines.findIndex((line) => line.startsWith("OpTypeForwardPointer"))).toBe(lines.length - 5);
    expect(defined(lines)).toEqual(["uint", "node", "ptr_node", "null"]);
  });

  test("keeps each instruction on its line", async () => {
    const { before, bytes, isChanged } = await transformed(text("line-attached-to-globals"), ["order-globals"]);
    expect([isChanged, validationError(bytes)]).toEqual([true, ""]);
    expect(locatedInstructions(bytes)).toEqual(locatedInstructions(before));
  });

  test.each([
    ["true-cycle", "%a -> %b -> %a, and %self -> %self.", ["a", "b", "self"]],
    ["pointer-cycle-without-forward-pointer", "%node -> %ptr_node -> %node.", ["node", "ptr_node"]],
  ])("refuses %s with its path", async (name, path, members) => {
    const { code, message, ids } = await refusalOf("order-globals", text(name));
    expect([code, message.split(": ").at(-1)]).toEqual(["dependency-cycle", path]);
    expect((await load(text(name))).labels(ids).sort()).toEqual(members);
  });

  test("brings back what follows the functions, and sorts the earlier sections", async () => {
    const functions = '%late = OpConstant %uint 9\nOpName %late "late"\nOpCapability Int64';
    const { lines, reasons } = await afterPass("order-globals", shader({ functions }));
    expect(lines[1]).toBe("OpCapability Int64");
    expect(reasons.late).toBe("moved up: declarations come before the functions");
  });

  test("moves a declaration together with its continuation", async () => {
    const { lines } = await afterPass(
      "order-globals",
      shader({
        top: 'OpCapability LongCompositesINTEL\nOpExtension "SPV_INTEL_long_composites"',
        globals: `%pointer = OpTypePointer Private %long
          %long = OpTypeStruct %uint
          OpTypeStructContinuedINTEL %float
          %float = OpTypeFloat 32`,
      }),
      { isValid: false },
    );
    expect(lines.slice(lines.indexOf("%float = OpTypeFloat 32")).slice(1, 4)).toEqual([
      "%long = OpTypeStruct %uint",
      "OpTypeStructContinuedINTEL %float",
      "%pointer = OpTypePointer Private %long",
    ]);
  });
});

describe("order-blocks", () => {
  const labels = (lines) => defined(lines.filter((line) => line.endsWith("OpLabel")));

  test.each(cases("control-flow"))("gives $name its structured order", async ({ text }) => {
    const source = await load(text);
    const { lines } = await afterPass("order-blocks", text, { isValid: validationError(source.toBinary()) === "" });
    const listed = source.functions().flatMap(({ id }) => source.labels(source.controlFlow(id).blockOrder));
    expect(labels(lines).filter((label) => listed.includes(label))).toEqual(listed);
    expect(labels(lines)).toHaveLength(text.match(/OpLabel/g).length);
  });

  test("puts unreachable blocks last, unless a listed block uses their values", async () => {
    const body = `OpSelectionMerge %merge None
      OpBranchConditional %true %arm %arm
      %idle = OpLabel
      OpReturn
      %feeder = OpLabel
      %value = OpIAdd %uint %u1 %u1
      OpUnreachable
      %arm = OpLabel
      OpReturn
      %merge = OpLabel
      %use = OpIAdd %uint %value %u1`;
    const { lines, reasons } = await afterPass("order-blocks", shader({ body }));
    expect(labels(lines)).toEqual(["main_entry", "arm", "feeder", "merge", "idle"]);
    expect(reasons.idle).toMatch(/^moved to after %merge: nothing reaches it/);
  });

  test("takes a line that precedes a label along with the block", async () => {
    const body = `OpBranch %first
      OpLine %file 20 0
      %second = OpLabel
      OpBranch %third
      OpLine %file 10 0
      %first = OpLabel
      OpBranch %second
      %third = OpLabel`;
    const { before, bytes } = await transformed(shader({ notes: '%file = OpString "a"', body }), ["order-blocks"]);
    expect([validationError(bytes), bytes.length]).toEqual(["", before.length]);
    expect(locatedInstructions(bytes)).toEqual(locatedInstructions(before));
  });

  test("leaves a function with a block that falls off its end", async () => {
    const body = "OpBranch %b\n%a = OpLabel\n%b = OpLabel";
    const { changed, reasons } = await afterPass("order-blocks", shader({ body }), { isValid: false });
    expect([changed, reasons.main]).toEqual([false, "left alone: one of its blocks has no known terminator"]);
  });
});

describe("fix-interfaces", () => {
  const expected = JSON.parse(fixtureText("cases/expected.json")).interface;
  const listsOf = async (bytes, source) =>
    Object.fromEntries(
      (await load(bytes)).entryPoints().map((entry) => [entry.name, source.labels(entry.declared).sort()]),
    );

  test.each(cases("interface"))("fills the empty lists of $name", async ({ name, text }) => {
    const source = await load(text);
    const { bytes } = await afterPass("fix-interfaces", emptyInterfaces(source.toBinary()));
    const lists = Object.entries(expected[name]).map(([entry, list]) => [entry, list.toSorted()]);
    expect(await listsOf(bytes, source)).toEqual(Object.fromEntries(lists));
  });

  test.each(cases("interface"))("leaves $name valid", async ({ name, text }) => {
    const { changed } = await afterPass("fix-interfaces", text);
    expect(changed).toBe(/^before-1-4|duplicate/.test(name));
  });

  test("removes what is no global variable", async () => {
    const { reasons } = await afterPass("fix-interfaces", shader({ version: "1.4", list: "%u1 %nothing" }));
    expect(reasons).toEqual({
      u1: 'removed from the interface of "main": it is not a global variable',
      nothing: 'removed from the interface of "main": nothing defines it',
    });
  });

  test("refuses a list that does not fit in an instruction", async () => {
    const each = (line) => Array.from({ length: 65531 }, (_, index) => line(`%v${index}`)).join("\n");
    const globals = each((id) => `${id} = OpVariable %private_uint Private`);
    const text = shader({ version: "1.4", globals, body: each((id) => `OpStore ${id} %u0`) });
    expect((await refusalOf("fix-interfaces", text)).code).toBe("interface-too-long");
    expect(await refusalOf("fix-interfaces", text.replace("OpStore %v0 %u0", ""))).toBeUndefined();
  });
});
