// Breaks valid modules at random, and compares our verdicts with spirv-val's. SPIRV_MUTANTS=N tries N of them, and
// prints the figures.
import { compared, describeSample } from "./comparison.js";
import { mutant, originals } from "./mutants.js";

const count = Number(process.env.SPIRV_MUTANTS ?? 400);
const batch = 1000;
const hour = 3_600_000;

test(
  "we reject at least 99% of the mutants that spirv-val rejects, and under 0.1% of the rest",
  async () => {
    const modules = originals();
    const all = { found: [], missed: [], accepted: [], wronglyRejected: [], crashed: [] };
    for (let first = 0; first < count; first += batch) {
      const samples = [];
      for (let seed = first; seed < Math.min(first + batch, count); seed++) samples.push(await mutant(modules, seed));
      for (const [verdict, some] of Object.entries(compared(samples))) {
        all[verdict].push(...some.map((sample) => (verdict === "accepted" ? sample.name : describeSample(sample))));
      }
    }
    const { found, missed, accepted, wronglyRejected, crashed } = all;
    if (process.env.SPIRV_MUTANTS) {
      console.log({ found: found.length, accepted: accepted.length, missed, wronglyRejected, crashed });
    }
    expect(Math.min(found.length, accepted.length)).toBeGreaterThan(count / 10);
    expect(missed.length <= 0.01 * (found.length + missed.length) ? [] : missed).toEqual([]);
    expect(wronglyRejected.length < 0.001 * accepted.length ? [] : wronglyRejected).toEqual([]);
  },
  hour,
);
