import { fixtureText } from "../support/fixtures.js";
import { labelled } from "../support/labelled.js";
import { chains } from "../support/shapes.js";

const good = fixtureText("analysis/good.spvasm");

async function mainOf(text) {
  const loaded = await labelled(text);
  const main = loaded.module.entryPoints()[0].function;
  const name = (id) => (id ? loaded.names([id])[0] : id);
  const value = (label, rule) => loaded.module.values(main, { rule }).find((candidate) => candidate.label === label);
  return { ...loaded, main, name, value };
}

const caseNamed = (name) => mainOf(fixtureText(`cases/control-flow/${name}.spvasm`));

describe("control flow", () => {
  test("blocks, constructs and edges are as structured code states them", async () => {
    const { module, main, name } = await mainOf(good);
    const { blockOrder, constructs, edges } = module.controlFlow(main);
    expect(blockOrder.map(name).join(" ")).toBe(
      "entry header body then then_end else joined again done third first second end",
    );
    expect(constructs.map(({ kind, begin, end, depth }) => [kind, name(begin), name(end), depth])).toEqual([
      ["function", "entry", 0, 0],
      ["continue", "again", "done", 1],
      ["loop", "header", "again", 1],
      ["if", "body", "joined", 2],
      ["switch", "done", "end", 1],
    ]);
    const kinds = edges
      .filter(({ kind }) => kind !== "forward")
      .map(({ from, to, kind }) => `${name(from)} ${kind} ${name(to)}`);
    expect(kinds).toEqual([
      "header loopBreak done",
      "then_end ifBreak joined",
      "else ifBreak joined",
      "joined loopContinue again",
      "again back header",
      "done switchBreak end",
      "third switchBreak end",
      "first caseFallThrough second",
      "second switchBreak end",
    ]);
  });

  test("a break out of a loop from inside a switch is a loopBreak", async () => {
    const { module, main } = await caseNamed("loop-break-from-inside-switch");
    expect(module.controlFlow(main).edges).toContainEqual({ from: 40, to: 99, kind: "loopBreak" });
  });

  test("a loop header that chooses between two body blocks gets an if", async () => {
    const { module, main } = await caseNamed("loop-header-chooses-two-body-blocks");
    expect(module.controlFlow(main).constructs.map(({ kind }) => kind)).toEqual(["function", "continue", "loop", "if"]);
  });

  test("blocks have dominators and conditions, and an unreachable one has no position", async () => {
    const { module, main, name } = await mainOf(good.replace("%end = ", "%lost = OpLabel\nOpBranch %end\n%end = "));
    const blocks = Object.fromEntries(module.blocks(main).map((block) => [block.label, block]));
    expect(["joined", "again", "second", "end"].map((label) => name(blocks[label].dominator))).toEqual([
      "body",
      "joined",
      "done",
      "done",
    ]);
    expect(blocks.done.targets.map(({ when }) => when)).toEqual(["default", "0", "1", "2"]);
    expect(blocks.lost.reachable).toBe(false);
    expect(blocks.lost).not.toHaveProperty("position");
  });

  test("a function without merge instructions has only the function construct", async () => {
    const { module, main } = await mainOf(good.replace(/Op(Loop|Selection)Merge.*/g, ""));
    const { blockOrder, constructs } = module.controlFlow(main);
    expect(blockOrder).toHaveLength(13);
    expect(constructs).toHaveLength(1);
  });

  test.each([0, 12345, -1, 1.5, "main"])("asking about the function %j is refused", async (id) => {
    const { module } = await mainOf(good);
    const code = Number.isInteger(id) && id >= 0 ? "no-such-function" : "bad-argument";
    expect(() => module.controlFlow(id)).toThrow(expect.objectContaining({ name: "SpirvError", code }));
  });
});

describe("placement", () => {
  test("a value used after its loop is hoisted, with the reason", async () => {
    const { value, id } = await mainOf(
      good.replace("OpSwitch %i", "OpSwitch %sum").replace("%more = ", "%sum = OpIAdd %uint %i %one\n%more = "),
    );
    expect(value("sum")).toMatchObject({
      placement: "hoisted",
      hoistTo: id("entry"),
      useBlocks: [id("done")],
      reason: "defined inside the loop at %header, used after it in %done",
    });
  });

  test.each([
    ["header-value-used-in-nested-arm", "1", "let", "hoisted"],
    ["inner-loop-value-feeds-outer-phi", "2", "hoisted", "hoisted"],
    ["pointer-used-after-loop", "1", "rebuilt", "hoisted"],
  ])("in %s, %%%s is %s, and %s by Tint's rule", async (name, label, minimal, tint) => {
    const { value } = await caseNamed(name);
    expect([value(label).placement, value(label, "tint").placement]).toEqual([minimal, tint]);
  });

  const straight = (body) => mainOf(good.replace("OpBranch %header\n", `${body}\nOpBranch %header\n`));
  const load = "%x = OpLoad %uint %total";
  const branches = "OpSelectionMerge %after None\nOpBranchConditional %c %arm %after\n%arm = OpLabel";
  const condition = "%c = OpIEqual %bool %one %one";

  test.each([
    ["a read used at once", `${load}\nOpStore %total %x`, "inline"],
    ["a read that would cross a store", `${load}\nOpStore %total %one\nOpStore %total %x`, "let"],
    ["a read that would cross a call", `${load}\n%y = OpFunctionCall %void %bump\nOpStore %total %x`, "let"],
    ["a sum that crosses a store", "%x = OpIAdd %uint %one %one\nOpStore %total %one\nOpStore %total %x", "inline"],
    [
      "a sum of a read that would cross a store",
      "%y = OpLoad %uint %total\n%x = OpIAdd %uint %y %one\nOpStore %total %one\nOpStore %total %x",
      "let",
    ],
    ["a value used twice by one instruction", `${load}\n%y = OpIAdd %uint %x %x`, "let"],
    [
      "a value used only in an arm",
      `${load}\n${condition}\n${branches}\nOpStore %total %x\nOpBranch %after\n%after = OpLabel`,
      "let",
    ],
    [
      "a read used after an arm that writes nothing",
      `${load}\n${condition}\n${branches}\nOpBranch %after\n%after = OpLabel\nOpStore %total %x`,
      "inline",
    ],
    ["a value that nothing uses", load, "unused"],
  ])("%s", async (_, body, placement) => {
    const { value } = await straight(body);
    expect(value("x").placement).toBe(placement);
  });

  test("a phi input that reads another phi is computed before the copies", async () => {
    const second = "%j = OpPhi %uint %zero %entry %twice %again\n%more = ";
    const { value } = await mainOf(
      good.replace("%more = ", second).replace("%next = ", "%twice = OpIAdd %uint %i %i\n%next = "),
    );
    expect(value("next").placement).toBe("inline");
    expect(value("twice")).toMatchObject({
      placement: "let",
      reason: expect.stringContaining("before the phis are assigned"),
    });
  });

  test("a chain of expressions is named every 33rd value", async () => {
    const { module, main } = await mainOf(chains.values(70));
    const named = module.values(main).filter(({ placement }) => placement === "let");
    expect(named.map(({ label }) => label)).toEqual(["v32", "v65"]);
  });
});
