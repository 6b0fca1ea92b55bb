import { load, optimizeSequence } from "spirv-inspector";
import { compileGlsl } from "../generator/compile.js";
import { generateFlow } from "../generator/flow.js";
import { generateProgram } from "../generator/program.js";
import { accepting, jobRefusals } from "../support/everything.js";
import { seeded } from "../support/random.js";
import { spirvAs } from "../support/reference.js";
import { chains, localVariables } from "../support/shapes.js";
import { around, mapping } from "./code.js";
import { afterPass, codePasses, refusalOf, transformed } from "./support.js";

test("optimize is its sequence, with a step for each pass", async () => {
  const sequence = await optimizeSequence();
  expect(sequence).toEqual(expect.arrayContaining(codePasses));
  const { text } = generateFlow(1, { hasShortcuts: true });
  const [whole, parts] = [
    await transformed(text, ["optimize", "tidy"]),
    await transformed(text, [...sequence, "tidy"]),
  ];
  expect(whole.steps.map(({ pass }) => pass)).toEqual([...sequence, "tidy"]);
  expect(whole).toEqual(parts);
});

test.each(codePasses)("%s leaves a broken function as it is, and says why", async (pass) => {
  const functions = mapping("f", "%dead = OpIAdd %uint %u1 %nowhere\nOpReturnValue %u1");
  const text = around({ functions, body: "%result = OpFunctionCall %uint %f %x" });
  const { lines, reasons } = await afterPass(pass, text, { isValid: false });
  expect(reasons.f).toMatch(/^kept as it is: the OpIAdd %dead has an id that is undefined/);
  expect(lines).toContainEqual(expect.stringMatching(/^%dead = /));
});

test.each([0, 1, 2, 3])("whatever keeps its id in program %i keeps its source line", async (seed) => {
  const linesById = (module) => {
    const lines = new Map();
    let line;
    for (const text of module.disassemble({ rawIds: true }).split("\n")) {
      if (/Op(No)?Line/.test(text)) line = /OpLine.*/.exec(text)?.[0];
      else if (/ = Op(?!Label)/.test(text)) lines.set(text.trim().split(" ")[0], line);
      if (/ Op(Branch|Switch|Return|Kill|Unreachable)/.test(text)) line = undefined;
    }
    return lines;
  };
  const source = await load(compileGlsl(generateProgram(seed).source, ["-g"]));
  const before = linesById(source);
  const kept = [...linesById(source.transform(["optimize"]).module)].filter(([id]) => before.get(id));
  expect(kept.length).toBeGreaterThan(50);
  expect(kept.filter(([id, line]) => line !== before.get(id))).toEqual([]);
});

test("a pass refuses only when it needs an id past the limit", async () => {
  const bytes = spirvAs(around({ body: "%result = OpIAdd %uint %u20 %u30" }));
  bytes.writeUInt32LE(4_194_303, 12);
  expect(await refusalOf("fold-constants", bytes)).toMatchObject({ code: "too-many-ids" });
  expect((await afterPass("remove-dead-code", bytes)).changed).toBe(true);
});

test("damaged functions get a result or a refusal", async () => {
  const rounds = Number(process.env.SPIRV_SEEDS ?? 300);
  const originals = [];
  for (let seed = 0; seed < 10; seed++) {
    const { text } = generateFlow(seed, { hasShortcuts: true });
    originals.push((await transformed(text, seed % 2 === 0 ? [] : ["to-ssa"])).bytes);
  }
  let changedCount = 0;
  for (let seed = 0; seed < rounds; seed++) {
    const random = seeded(seed);
    const words = new Uint32Array(new Uint8Array(random.pick(originals)).buffer);
    // Another id in an operand's place often leaves a function that the passes take for sound.
    for (let left = 3; left > 0; ) {
      const at = 5 + random.below(words.length - 5);
      if (words[at] >= words[3]) continue;
      words[at] = Math.max(1, words[at] + random.below(13) - 6);
      left--;
    }
    const outcome = await transformed(new Uint8Array(words.buffer), random.shuffled(codePasses)).catch(
      accepting(jobRefusals),
    );
    if (outcome?.isChanged) changedCount++;
  }
  expect(changedCount).toBeGreaterThan(rounds / 2);
});

// WebAssembly's stack is small, and a pass that recursed or took quadratic time would not get through these.
test.each([
  ["blocks", chains.blocks(100_000), 4],
  ["calls", chains.calls(50_000), 4],
  ["nested selections", chains.selections(1000), 4],
  ["variables", localVariables(10_000), 140_000],
])("a long chain of %s is optimised", async (_, text, most) => {
  const source = await load(text);
  const { module } = source.transform(["optimize"]);
  expect(module.functions().map(({ instructionCount }) => instructionCount <= most)).toEqual([true]);
  expect(module.diagnostics().filter(({ severity }) => severity === "error")).toEqual([]);
  source.dispose();
  module.dispose();
});
