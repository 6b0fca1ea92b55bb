import { passes } from "spirv-inspector";
import { spirvOpt } from "../generator/compile.js";
import { corpus } from "../support/corpus.js";
import { seeded } from "../support/random.js";
import { reference, validationError } from "../support/reference.js";
import { instructionsOf, locatedInstructions, repairs } from "../transform/damage.js";
import { transformed } from "../transform/support.js";

const modules = corpus();
const valid = modules.filter((facts) => facts.valid);
const names = (await passes()).map(({ name }) => name);

/** What `check(bytes, index)` finds wrong with each module, so that one run shows every failure. */
async function faults(among, check) {
  const found = [];
  for (const [index, { file, bytes }] of among.entries()) {
    const fault = await check(bytes(), index).catch((error) => error.message);
    if (fault) found.push(`${file}: ${fault}`);
  }
  return found;
}

test.each(names)("%s keeps a valid module valid, and changes nothing more when run twice", async (pass) => {
  const check = async (input) => {
    const { bytes, isChanged, steps } = await transformed(input, [pass]);
    if (isChanged !== steps[0].decisions.some(({ changed }) => changed))
      return "the decisions disagree with the result";
    if (!isChanged) return "";
    return (await transformed(bytes, [pass])).isChanged ? "a second run changes it" : validationError(bytes);
  };
  expect(await faults(valid, check)).toEqual([]);
});

test("all the passes in sequence keep a valid module valid", async () => {
  expect(await faults(valid, async (input) => validationError((await transformed(input, names)).bytes))).toEqual([]);
});

test("the repairs leave the order of globals and the validity of interfaces alone", async () => {
  const check = async (input) => {
    const { steps } = await transformed(input, ["order-globals", "fix-interfaces"]);
    const decisions = steps.flatMap((step) => step.decisions);
    return decisions.find(({ changed, reason }) => changed && !reason.includes("duplicate"))?.reason;
  };
  expect(await faults(valid, check)).toEqual([]);
});

test("every pass runs on an invalid module, or says why not", async () => {
  const check = async (input) => {
    for (const pass of names) {
      await transformed(input, [pass]).catch((error) => expect(error.message).toMatch(`${pass} cannot run: `));
    }
  };
  const invalid = modules.filter((facts) => !facts.valid);
  expect(await faults(invalid, check)).toEqual([]);
});

// Each starts at a different module of every four, to stay quick.
test.each(repairs.map((repair, at) => ({ ...repair, at })))("$pass repairs damage", async ({ pass, damage, at }) => {
  const check = async (input, seed) => {
    const damaged = damage(input, seeded(seed));
    const { bytes, isChanged } = await transformed(damaged, [pass]);
    if (!isChanged && damaged.equals(input)) return "";
    const keepsLines =
      pass === "fix-interfaces" || `${locatedInstructions(bytes)}` === `${locatedInstructions(damaged)}`;
    return keepsLines ? validationError(bytes) : "an instruction or its line changed";
  };
  const sample = valid.filter((_, index) => index % 4 === at);
  expect(await faults(sample, check)).toEqual([]);
});

test("compact-ids numbers as spirv-opt does", async () => {
  const check = async (input) => {
    const ours = (await transformed(input, ["strip-debug", "compact-ids"])).bytes;
    const theirs = spirvOpt(ours, ["--skip-validation", "--compact-ids"]);
    return !ours.subarray(12).equals(theirs.subarray(12)) && "spirv-opt renumbers it further";
  };
  const sample = valid.filter((_, index) => index % 10 === 0);
  expect(await faults(sample, check)).toEqual([]);
});

const [opVariable, privateStorage] = [59, 6];
const privateVariables = (bytes) =>
  instructionsOf(bytes)
    .filter((words) => (words[0] & 0xffff) === opVariable && words[3] === privateStorage)
    .map((words) => words[2]);

test("private-to-local moves what spirv-opt moves, or gives a hazard as its reason", async () => {
  const hazard = /last call wrote|what another wrote|address escapes|another module|unknown/;
  let compared = 0;
  const check = async (input) => {
    const variables = privateVariables(input);
    if (variables.length === 0) return "";
    const theirs = reference("spirv-opt", ["--skip-validation", "--private-to-local", "-o", "-", "-"], input);
    const left = new Set(theirs.ok ? privateVariables(theirs.stdout) : variables);
    const { decisions } = (await transformed(input, ["private-to-local"])).steps[0];
    expect(decisions.map(({ id }) => id)).toEqual(variables);
    compared += variables.length - left.size;
    return decisions.find(({ id, changed, reason }) => !changed && !left.has(id) && !hazard.test(reason))?.reason;
  };
  expect(await faults(valid, check)).toEqual([]);
  if (!process.env.SPIRV_CORPUS_FILTER) expect(compared).toBeGreaterThan(0);
});
