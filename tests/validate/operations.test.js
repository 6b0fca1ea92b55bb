// Holds the table of operations to spirv-val. SPIRV_VARIATIONS=N tries N variations of each seed.
import { load, SpirvError } from "spirv-inspector";
import { compared, describeSample, sampleOf } from "../mutants/comparison.js";
import { seeded } from "../support/random.js";
import { moduleOf, readSeeds, variationsOf } from "./operations/variations.js";

const seeds = readSeeds();
const count = Number(process.env.SPIRV_VARIATIONS ?? 3);

test("a right use of each operation is valid, and has not even a warning", async () => {
  const samples = [];
  const complaints = [];
  for (const seed of seeds) {
    const { text, options } = moduleOf(seed.text);
    const module = await load(text);
    complaints.push(...module.diagnostics(options).map(({ message }) => `${seed.name}: ${message}`));
    samples.push(sampleOf(seed.name, module, options));
  }
  expect(complaints).toEqual([]);
  expect(compared(samples).missed.map(describeSample)).toEqual([]);
});

test("a use with one thing changed gets spirv-val's verdict", async () => {
  const random = seeded(1);
  const samples = [];
  for (const seed of seeds) {
    const variations = variationsOf(seed.text);
    for (let tried = 0; tried < count; tried++) {
      const variation = random.pick(variations);
      const { text, options } = moduleOf(variation);
      // Some changes leave an instruction with the wrong operands, which does not assemble.
      const module = await load(text).catch((error) => expect(error).toBeInstanceOf(SpirvError));
      if (module) samples.push(sampleOf(variation, module, options));
    }
  }
  const { found, missed, accepted, wronglyRejected } = compared(samples);
  expect([...missed, ...wronglyRejected].map(describeSample)).toEqual([]);
  expect(Math.min(found.length, accepted.length)).toBeGreaterThan(samples.length / 10);
});
