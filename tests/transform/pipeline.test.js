import { load, passes, SpirvError } from "spirv-inspector";
import { cases, fixtureBytes, fixtureText } from "../support/fixtures.js";
import { seeded } from "../support/random.js";
import { spirvAs } from "../support/reference.js";
import { instructionsOf, shuffleBlocks, shuffleGlobals } from "./damage.js";
import { afterPass, refusalOf, shader, transformed } from "./support.js";

const names = (await passes()).map(({ name }) => name);
const movable = fixtureText("cases/private-to-local/used-only-by-entry-point.spvasm");

test("an unknown pass is refused with the list of passes", async () => {
  const error = await refusalOf("unroll", movable);
  expect(error).toBeInstanceOf(SpirvError);
  expect(error.code).toBe("unknown-pass");
  expect(error.message).toBe(
    `There is no pass "unroll". The passes are ${names.join(", ")}, and optimize for a sequence of them.`,
  );
  expect(names).toContain("tidy");
  await expect(transformed(movable, "tidy")).rejects.toMatchObject({ code: "bad-argument" });
});

test.each([[[]], [["order-globals"]], [["private-to-local"]]])("%j gives a module of its own", async (pipeline) => {
  const source = await load(movable);
  const before = source.toBinary();
  const [first, second] = [source.transform(pipeline), source.transform(pipeline)];
  first.module.dispose();
  expect(source.toBinary()).toEqual(before);
  source.dispose();
  expect(second.module.functions()).toHaveLength(1);
  expect(structuredClone(second.steps)).toEqual(first.steps);
  expect(() => source.transform(pipeline)).toThrow(/disposed/);
});

test("a pass that fails loses nothing of the input", async () => {
  const source = await load(fixtureText("cases/global-order/true-cycle.spvasm"));
  const before = source.toBinary();
  expect(() => source.transform(["strip-debug", "order-globals"])).toThrow(
    expect.objectContaining({ code: "dependency-cycle" }),
  );
  expect(source.toBinary()).toEqual(before);
});

test("the byte order is kept", async () => {
  const little = await transformed(fixtureBytes("cases/forms/module.spv"), names);
  const big = await transformed(fixtureBytes("cases/forms/big-endian.spv"), names);
  expect(little.isChanged).toBe(true);
  expect(big.bytes.swap32()).toEqual(little.bytes);
});

test("the names of the text survive renumbering, and appear in later reasons", async () => {
  const source = await load(fixtureText("cases/private-to-local/helper-called-twice.spvasm"));
  const { module, steps } = source.transform(["strip-debug", "compact-ids", "private-to-local"]);
  expect(steps[2].decisions).toMatchObject([
    { id: module.idOf("counter"), reason: "kept: %next is called twice, and reads what the last call wrote" },
  ]);
});

describe("words that the grammar does not explain", () => {
  const unknown = shader({ globals: "!0x0002fff0 %u1", body: "OpNop" });

  test.each(["order-globals", "fix-interfaces", "remove-unused", "compact-ids"])("stop %s", async (pass) => {
    const error = await refusalOf(pass, unknown);
    expect(error.code).toBe("unknown-instruction");
    expect(error.message).toMatch(
      `${pass} cannot run: the unknown instruction (opcode 65520) at word ${error.wordOffset}`,
    );
  });

  test("do not stop tidy, which keeps the bound", async () => {
    const input = Buffer.from((await transformed(unknown, [])).bytes);
    input.writeUInt32LE(500, 12);
    const { lines, reasons } = await afterPass("tidy", input, { isValid: false });
    expect(lines).not.toContain("OpNop");
    expect(reasons[""]).toMatch(/^kept the id bound/);
  });

  test("hide no id in a decoration that takes only literals", async () => {
    const text = shader({ notes: "OpDecorate %u2 !60000 !1 !2" });
    expect((await afterPass("remove-unused", text)).reasons.u2).toMatch(/^removed/);
  });

  test("stop every pass that must see the whole of a truncated module", async () => {
    const whole = spirvAs(movable);
    const cut = Buffer.concat([whole, Buffer.from(Uint32Array.of(0x0004003d, 1).buffer)]);
    const codes = await Promise.all(names.map(async (pass) => [pass, (await refusalOf(pass, cut))?.code]));
    expect(codes.filter(([, code]) => code !== "truncated").map(([pass]) => pass)).toEqual([
      "private-to-local",
      "tidy",
    ]);
    expect((await transformed(cut, ["private-to-local", "tidy"])).bytes).toEqual(cut);
  });
});

describe("changes", () => {
  const upTo = (count) => Array.from({ length: count }, (_, index) => index);
  const rowsOf = (changes) =>
    changes.flatMap(({ kind, before, after, count }) =>
      upTo(count).map((step) => ({ kind, before: before + step, after: after + step })),
    );

  function expectAligned({ before, bytes, steps: [{ changes }] }) {
    const [input, output, rows] = [instructionsOf(before), instructionsOf(bytes), rowsOf(changes)];
    const column = (side, ...without) => rows.filter(({ kind }) => !without.includes(kind)).map((row) => row[side]);
    const sorted = (indexes) => indexes.toSorted((a, b) => a - b);
    expect(column("after", "removed")).toEqual(upTo(output.length));
    expect(sorted(column("before", "added"))).toEqual(upTo(input.length));
    expect(column("before", "added", "moved")).toEqual(sorted(column("before", "added", "moved")));
    for (const row of rows.filter(({ kind }) => kind === "same" || kind === "changed")) {
      expect(`${input[row.before]}` === `${output[row.after]}`).toBe(row.kind === "same");
    }
  }

  test.each(names)("of %s cover both modules once, in order", async (pass) => {
    const random = seeded(1);
    for (const { text } of [...cases("private-to-local"), ...cases("control-flow")]) {
      const { bytes } = await transformed(text, []);
      expectAligned(await transformed(shuffleBlocks(shuffleGlobals(bytes, random), random), [pass]));
    }
  });

  test("show a variable as moved, and what stood between as the same", async () => {
    const text = shader({
      globals: "%x = OpVariable %private_uint Private\n%u3 = OpConstant %uint 3",
      body: "OpStore %x %u3",
    });
    const { changes, lines } = await afterPass("private-to-local", text);
    expect(
      changes.filter(({ kind }) => kind !== "same").map(({ kind, after, count }) => [kind, count, lines[after]]),
    ).toEqual([
      ["added", 1, "%_ptr_Function_uint = OpTypePointer Function %uint"],
      ["moved", 1, "%x = OpVariable %_ptr_Function_uint Function"],
    ]);
  });
});
