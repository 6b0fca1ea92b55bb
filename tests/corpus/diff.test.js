import { load } from "spirv-inspector";
import { edits, instructionsOf, renumbered, reordered, stripped } from "../diff/editing.js";
import { editCount, faultsOf, showsEdit } from "../diff/promises.js";
import { corpus } from "../support/corpus.js";
import { seeded } from "../support/random.js";
import { reference } from "../support/reference.js";

const modules = corpus();
const editsTried = Number(process.env.SPIRV_SEEDS ?? 600);

test("renumbering and reordering give no changes", async () => {
  const differing = [];
  for (const [seed, { file, bytes }] of modules.entries()) {
    const random = seeded(seed);
    const before = await load(bytes());
    const after = await renumbered(before, reordered(instructionsOf(before), random), random);
    const { same, summary } = before.diff(after);
    if (!same || summary.length > 0) differing.push(file);
    before.dispose();
    after.dispose();
  }
  expect(differing).toEqual([]);
});

test("one edit is never reported wrongly, and is at most three changes in 99% of cases", async () => {
  const small = modules.filter(({ bytes }) => bytes().length < 60_000);
  const wrong = [];
  const noisy = [];
  for (let seed = 0, tried = 0; tried < editsTried; seed++) {
    const random = seeded(seed);
    const { file, bytes } = random.pick(small);
    const source = await load(bytes());
    const original = seed % 2 === 0 ? instructionsOf(source) : stripped(instructionsOf(source));
    const [name, edit] = random.pick(Object.entries(edits(original, random)));
    const edited = edit();
    if (edited) {
      tried++;
      const [before, after] = [await renumbered(source, original, random), await renumbered(source, edited, random)];
      const diff = before.diff(after);
      wrong.push(...faultsOf(before, after, diff).map((fault) => `${seed} ${file}, ${name}: ${fault}`));
      if (editCount(diff) > 3 || !showsEdit(original, edited, diff))
        noisy.push(`${seed} ${file}, ${name}: ${editCount(diff)}`);
      before.dispose();
      after.dispose();
    }
    source.dispose();
  }
  if (process.env.SPIRV_SEEDS) console.log(`${noisy.length} of ${editsTried} were not:\n${noisy.join("\n")}`);
  expect(wrong).toEqual([]);
  expect(noisy.slice(Math.floor(editsTried / 100))).toEqual([]);
});

test("samples against their optimized forms have no more changed lines than spirv-diff gives", async () => {
  const lines = { ours: 0, theirs: 0 };
  for (const optimized of modules.filter(({ file }) => file.startsWith("vulkan-samples-optimized/"))) {
    const plain = modules.find(({ file }) => file === optimized.file.replace("-optimized", ""));
    if (!plain) continue;
    const [before, after] = [await load(plain.bytes()), await load(optimized.bytes())];
    const diff = before.diff(after);
    expect(faultsOf(before, after, diff)).toEqual([]);
    for (const { kind, count } of diff.runs)
      lines.ours += count * { same: 0, added: 1, removed: 1, changed: 2, moved: 2 }[kind];
    const theirs = reference("spirv-diff", ["--no-color", "--no-header", plain.path, optimized.path]).stdout.toString();
    lines.theirs += theirs.match(/^[-+]/gm)?.length ?? 0;
    before.dispose();
    after.dispose();
  }
  if (process.env.SPIRV_SEEDS) console.log(lines);
  expect(lines.ours).toBeLessThanOrEqual(lines.theirs);
});
