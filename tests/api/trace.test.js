import { load } from "spirv-inspector";
import { fixtureText } from "../support/fixtures.js";
import { seeded } from "../support/random.js";
import { moduleText, structuredBlocks } from "../support/structured.js";

/** Plays a trace back, and gives the result that it builds. */
function replay(steps) {
  const waiting = [];
  const result = [];
  for (const { action, node, sentence } of steps) {
    expect(sentence).toMatch(/\.$/);
    if (action === "push") waiting.push(node);
    if (action === "pop") expect(waiting.splice(waiting.indexOf(node), 1)).toEqual([node]);
    if (action === "append") result.push(node);
    if (action === "prepend") result.unshift(node);
  }
  return result;
}

test("ordering blocks builds the block order", async () => {
  for (let seed = 0; seed < 30; seed++) {
    const module = await load(moduleText(structuredBlocks(seeded(seed))));
    expect(replay(module.trace({ algorithm: "order-blocks", function: 1 }))).toEqual(module.controlFlow(1).blockOrder);
  }
});

test("collecting an interface builds the required list", async () => {
  const module = await load(fixtureText("analysis/accesses.spvasm"));
  for (const [entryPoint, { required }] of module.entryPoints().entries()) {
    expect(new Set(replay(module.trace({ algorithm: "interface", entryPoint })))).toEqual(new Set(required));
  }
});

test("ordering globals builds the order that the pass writes", async () => {
  const module = await load(fixtureText("cases/global-order/spec-constant-array-length-reversed.spvasm"));
  const ordered = module.transform(["order-globals"]).module.declarations();
  expect(replay(module.trace({ algorithm: "order-globals" }))).toEqual(ordered.map(({ id }) => id));
});

test.each(["minimal", "tint"])("placing a value by the %s rule ends where the value is declared", async (rule) => {
  const module = await load(fixtureText("cases/control-flow/inner-loop-value-feeds-outer-phi.spvasm"));
  const main = module.entryPoints()[0].function;
  for (const { id, block, hoistTo, reason } of module.values(main, { rule })) {
    const steps = module.trace({ algorithm: "placement", function: main, value: id, rule });
    expect(replay(steps)).toEqual([hoistTo ?? block]);
    expect(steps.at(-1).sentence).toContain(reason);
  }
  expect(() => module.trace({ algorithm: "placement", function: main, value: main })).toThrow("is not a value");
});
