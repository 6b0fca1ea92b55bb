import { readFileSync } from "node:fs";
import { load, SpirvError } from "spirv-inspector";
import { inputsToReplay } from "../fuzz/inputs.js";
import { accepting, doEverything, inputRefusals, unlessRefused } from "../support/everything.js";
import { cases, fixtureText } from "../support/fixtures.js";
import { seeded } from "../support/random.js";

const texts = ["control-flow", "interface", "global-order", "private-to-local", "text"]
  .flatMap(cases)
  .map(({ text }) => text);
const good = fixtureText("analysis/good.spvasm");
const goodDisassembly = (await load(good)).disassemble();

/** Whether the input loaded. Anything but a result or a refusal fails the test. */
async function exercise(input) {
  const module = await load(input).catch(accepting(inputRefusals));
  if (!module) return false;
  doEverything(module);
  module.dispose();
  return true;
}

function mutated(random, items, replacement) {
  const copy = [...items];
  for (let left = 1 + random.below(3); left > 0; left--) {
    const at = random.below(copy.length);
    if (random.chance(0.8)) copy[at] = replacement(copy[at]);
    else copy.splice(at, random.below(4), ...copy.slice(random.below(copy.length)).slice(0, random.below(6)));
  }
  return copy;
}

afterEach(async () => expect((await load(good)).disassemble()).toBe(goodDisassembly));

test("a trap is not taken for a refusal", () => {
  const trap = () => {
    throw new SpirvError("internal", "unreachable");
  };
  expect(() => unlessRefused(trap)).toThrow("unreachable");
  expect(inputRefusals).not.toContain("internal");
});

test("mutated binaries load or are refused, and never trap", async () => {
  const binaries = await Promise.all(texts.map(async (text) => new Uint32Array((await load(text)).toBinary().buffer)));
  let loaded = 0;
  for (let seed = 0; seed < 3000; seed++) {
    const random = seeded(seed);
    const change = (word) => random.pick([word + 1, random.below(40), random.word(), word ^ (1 << random.below(32))]);
    loaded += await exercise(new Uint32Array(mutated(random, random.pick(binaries), change)));
  }
  expect(loaded).toBeGreaterThan(2500);
});

test("mutated assembly loads or is refused, and never traps", async () => {
  let loaded = 0;
  for (let seed = 0; seed < 3000; seed++) {
    const random = seeded(seed);
    const tokens = random.pick(texts).split(/(?<=\s)(?=\S)/);
    loaded += await exercise(mutated(random, tokens, () => random.pick(tokens)).join(""));
  }
  expect(loaded).toBeGreaterThan(300);
});

test("the fuzzers' findings and the fixtures do not trap in WebAssembly", async () => {
  let loaded = 0;
  for (const path of inputsToReplay()) loaded += await exercise(readFileSync(path));
  expect(loaded).toBeGreaterThan(80);
});
