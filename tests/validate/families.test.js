// Compares our verdicts with spirv-val's on each family of random modules. SPIRV_FAMILY_SEEDS=N tries N of each.
import { load } from "spirv-inspector";
import { compared, describeSample, sampleOf } from "../mutants/comparison.js";
import { families, memberOf } from "./families/families.js";

const count = Number(process.env.SPIRV_FAMILY_SEEDS ?? 400);

test.each(Object.keys(families))("%s: the same verdicts as spirv-val", async (family) => {
  const samples = [];
  for (let seed = 0; seed < count; seed++) {
    const { name, text, options } = memberOf(family, seed);
    samples.push(sampleOf(name, await load(text), options));
  }
  const { found, missed, accepted, wronglyRejected } = compared(samples);
  expect([...missed, ...wronglyRejected].map(describeSample)).toEqual([]);
  expect(Math.min(found.length, accepted.length)).toBeGreaterThan(count / 20);
});
