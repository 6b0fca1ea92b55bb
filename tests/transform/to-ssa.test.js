import { load } from "spirv-inspector";
import { compileGlsl } from "../generator/compile.js";
import { around, ifElse, mapping, passOn, resultOf } from "./code.js";
import { afterPass } from "./support.js";

const locals = "%v = OpVariable %local Function";
const loadResult = "%result = OpLoad %uint %v";
const diamond = { locals, body: `${ifElse("%c", "OpStore %v %x", "OpStore %v %y")}\n${loadResult}` };

test("stores on two arms meet in a phi, which has the variable's name and precision", async () => {
  const annotations = 'OpName %v "least"\nOpDecorate %v RelaxedPrecision';
  const { lines, reasons, result, count } = await passOn("to-ssa", { ...diamond, annotations });
  expect(lines).toContain(`${result} = OpPhi %uint %x %yes %y %no`);
  expect(lines).toEqual(expect.arrayContaining([`OpName ${result} "least"`, `OpDecorate ${result} RelaxedPrecision`]));
  expect([reasons.v, count("OpVariable")]).toEqual(["became values, with one phi", 0]);
});

test("a phi that nothing reads is not made", async () => {
  const body = `OpStore %v %u1\n${ifElse("%c", "%seen = OpLoad %uint %v\nOpStore %v %x")}\nOpStore %v %y\n${loadResult}`;
  const { result, count } = await passOn("to-ssa", { locals, body });
  expect([result, count("OpPhi")]).toEqual(["%y", 0]);
});

test("a load that no store reaches gives the initializer, or else is undefined", async () => {
  expect((await passOn("to-ssa", { locals: `${locals} %u7`, body: loadResult })).result).toBe("%u7");
  const { lines, result } = await passOn("to-ssa", { locals, body: loadResult });
  expect(lines).toContain(`${result} = OpUndef %uint`);
});

test("a NonUniform load stays as a copy, with its decoration", async () => {
  const text = around({
    capabilities: ["ShaderNonUniform"],
    annotations: "OpDecorate %result NonUniform",
    locals,
    body: `OpStore %v %x\n${loadResult}`,
  });
  const { lines } = await afterPass(
    "to-ssa",
    text.replace("Version: 1.3", "Version: 1.5").replace('"main"', '"main" %io'),
  );
  expect(lines).toEqual(expect.arrayContaining(["%result = OpCopyObject %uint %x", "OpDecorate %result NonUniform"]));
});

test.each([
  ["has memory operands that a value cannot honour", { body: `${loadResult} Volatile` }],
  ["it is volatile", { annotations: "OpDecorate %v Volatile", body: loadResult }],
  [
    "needs its address",
    {
      globals: "%reading = OpTypeFunction %uint %local",
      functions: mapping("f", "OpReturnValue %u0")
        .replace("%mapping", "%reading")
        .replace("Parameter %uint", "Parameter %local"),
      body: "%result = OpFunctionCall %uint %f %v",
    },
  ],
])("a variable stays, with the reason that ends in: %s", async (reason, parts) => {
  const { changed, reasons } = await passOn("to-ssa", { locals, ...parts });
  expect([changed, reasons.v]).toEqual([false, expect.stringMatching(new RegExp(`^kept: .*${reason}$`))]);
});

const glsl = (body, options) =>
  compileGlsl(
    `#version 450
    layout(binding = 0) buffer Io { uint x, y, result; };
    struct Bag { uint total; uvec2 pair; uint list[4]; };
    void main() { ${body} }`,
    options,
  );
const variablesIn = (lines) => lines.filter((line) => line.endsWith(" Function")).map((line) => line.split(" ")[0]);

test("a struct is split, and only the part with a variable index stays in memory", async () => {
  const { bytes, lines, reasons } = await afterPass(
    "to-ssa",
    glsl(`Bag bag = Bag(x, uvec2(1, 2), uint[](3, 4, 5, 6));
      if (x < y) { bag.total += 10; bag.pair.y = y; }
      result = bag.total + bag.pair.y + bag.list[x];`),
  );
  expect(variablesIn(lines)).toEqual(["%bag_list"]);
  expect(reasons.bag).toMatch(/^split into its parts, of which one or more are kept: .* not a constant/);
  expect([await resultOf(bytes, 1, 20), await resultOf(bytes, 3, 0)]).toEqual([35, 11]);
});

test("an index that turns out to be a constant frees its array", async () => {
  const { lines } = await afterPass("to-ssa", glsl("uint list[2] = uint[](x, y); int at = 1; result = list[at];"));
  expect(variablesIn(lines)).toEqual([]);
});

test("a debugger is told of each value in place of the variable", async () => {
  const { lines } = await afterPass("to-ssa", glsl("uint v = x; if (v < y) v = y; result = v;", ["-gV"]));
  const count = (name) => lines.filter((line) => line.includes(` ${name} `)).length;
  expect([count("DebugDeclare"), count("DebugValue")]).toEqual([0, 2]);
});

describe("the trace of phis", () => {
  async function traced(parts, variable) {
    const module = await load(around(parts));
    const request = { algorithm: "phis", function: module.idOf("main"), variable: variable && module.idOf(variable) };
    return module.trace(request).map((step) => ({ ...step, block: module.labels([step.node])[0] }));
  }

  test("goes through the frontiers, and then renames", async () => {
    const steps = await traced(diamond);
    const moves = steps.filter(({ action }) => action !== "look").map(({ action, block }) => `${action} ${block}`);
    expect(moves).toEqual(["push yes", "push no", "pop yes", "append end", "push end", "pop no", "pop end"]);
    expect(steps.map(({ sentence }) => sentence).slice(-4)).toEqual([
      "Coming from %no, the phi of %end takes %y.",
      "Enter %end. Its phi is now the latest value.",
      "The load %result goes, and its users read the phi of %end instead.",
      "The phi of %end is read, so it stays.",
    ]);
  });

  test("ends with the blocks in which the pass puts phis", async () => {
    const module = await load(
      glsl(`uint v = 0;
        for (uint i = 0; i < x; i++) { if (i == y) break; if (i > 2) v += i; }
        result = v;
        if (x > y) v = 1;`),
    );
    const main = module.idOf("main");
    const steps = module.trace({ algorithm: "phis", function: main, variable: module.idOf("v") });
    const blocksWith = (wanted) => steps.filter(({ action }) => action === wanted).map(({ node }) => node);
    const result = module.transform(["to-ssa"]).module;
    const phis = result.values(main).filter(({ isPhi, label }) => isPhi && /^v(_|$)/.test(label));
    expect(blocksWith("drop")).toHaveLength(1);
    expect(new Set(blocksWith("append"))).toEqual(new Set([...phis.map(({ block }) => block), ...blocksWith("drop")]));
  });

  test("says why a variable gets none, and refuses what is no variable", async () => {
    const parts = { locals, annotations: "OpDecorate %v Volatile", body: loadResult };
    expect(await traced(parts, "v")).toMatchObject([{ sentence: "%v is kept: it is volatile." }]);
    await expect(traced(diamond, "x")).rejects.toMatchObject({ code: "no-such-value" });
  });
});
