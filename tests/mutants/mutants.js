// Numbers the mutants of a list of valid modules, so that any one of them can be made again.
import { load } from "spirv-inspector";
import { generateModules } from "../generator/compile.js";
import { corpus } from "../support/corpus.js";
import { seeded } from "../support/random.js";
import { sampleOf } from "./comparison.js";
import { mutate } from "./mutator.js";

/** A larger module has no more kinds of mutant, and each takes longer. */
const mostBytes = 64 * 1024;

/** The corpus's valid modules, or without a corpus some generated programs, each as `{ name, code }`. */
export function originals() {
  if (!process.env.SPIRV_CORPUS) return [0, 1, 2].flatMap((seed) => generateModules(seed));
  return corpus()
    .filter(({ valid }) => valid)
    .map(({ file, bytes }) => ({ name: file, code: bytes() }))
    .filter(({ code }) => code.length <= mostBytes);
}

const vulkan = { targetEnv: "vulkan1.3" };
const optionSets = [
  {},
  {},
  {},
  vulkan,
  vulkan,
  { targetEnv: "vulkan1.0", relaxBlockLayout: true },
  { ...vulkan, uniformBufferStandardLayout: true },
  { ...vulkan, scalarBlockLayout: true },
  { ...vulkan, workgroupScalarBlockLayout: true },
  { ...vulkan, skipBlockLayout: true },
];

/** The options are ones under which the original is valid, so that it is the mutation which is judged. */
export async function mutant(modules, seed) {
  const random = seeded(seed);
  const { name, code } = random.pick(modules);
  const original = await load(code);
  const wanted = random.pick(optionSets);
  const options = original.diagnostics(wanted).some(({ severity }) => severity === "error") ? {} : wanted;
  const { kind, module } = await mutate(original, random);
  original.dispose();
  return sampleOf(`mutant ${seed} (${kind}) of ${name}`, module, options);
}
