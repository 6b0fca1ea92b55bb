// Asks spirv-val about many modules, and puts our own diagnostics in the form that a case states.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { load, validationOptions } from "spirv-inspector";
import { reference } from "../support/reference.js";

export function flagsOf({ targetEnv, ...others }) {
  const flags = Object.entries(others).flatMap(([name, value]) => {
    const { flag } = validationOptions.find((option) => option.name === name);
    // spirv-val reads this one flag with an underscore, whatever its help says.
    return value === true ? [flag] : [flag.replace("struct-depth", "struct_depth"), String(value)];
  });
  return targetEnv ? ["--target-env", targetEnv, ...flags] : flags;
}

/** Stands for the error of a module on which spirv-val itself fails. */
export const referenceCrash = "crashed";

/** What spirv-val finds wrong with each of some binaries; empty for a valid one. One process reads a whole folder. */
export function referenceErrors(binaries, options = {}) {
  const folder = mkdtempSync(join(tmpdir(), "spirv-inspector-"));
  for (const [index, bytes] of binaries.entries()) writeFileSync(join(folder, `${index}.spv`), bytes);
  const { ok, signal, stdout, stderr } = reference("spirv-val", [...flagsOf(options), folder]);
  rmSync(folder, { recursive: true });
  if (signal) {
    if (binaries.length === 1) return [referenceCrash];
    const half = binaries.length >> 1;
    return [binaries.slice(0, half), binaries.slice(half)].flatMap((part) => referenceErrors(part, options));
  }
  const errors = binaries.map(() => "");
  for (const [, index, text] of `${stdout}${stderr}`.matchAll(/^error: \S*?(\d+)\.spv:(.*)/gm)) errors[index] = text;
  if (ok !== errors.every((error) => error === "")) throw new Error(`spirv-val failed: ${stderr}`);
  return errors;
}

/** Adds to each case its `bytes`, our `diagnostics`, each with the names of its `place`, and the `referenceError`. */
export async function judged(cases) {
  const byOptions = new Map();
  for (const one of cases) {
    const module = await load(one.text).catch((error) => {
      throw new Error(`${one.name}: ${error.message}`);
    });
    one.bytes = module.toBinary();
    one.diagnostics = module.diagnostics(one.options).map((diagnostic) => {
      if (diagnostic.instruction === undefined) return { ...diagnostic, place: ["module"] };
      const { opcode, label } = module.instruction(diagnostic.instruction);
      return { ...diagnostic, place: [opcode, `%${label}`] };
    });
    module.dispose();
    const key = JSON.stringify(one.options);
    byOptions.set(key, [...(byOptions.get(key) ?? []), one]);
  }
  for (const group of byOptions.values()) {
    const binaries = group.map(({ bytes }) => bytes);
    for (const [index, error] of referenceErrors(binaries, group[0].options).entries()) {
      group[index].referenceError = error;
    }
  }
  return cases;
}

/** Each way in which a judged case is not as it states. */
export function departures({ expected, diagnostics, referenceError, isRejectedByReference }) {
  const stated = diagnostics.find(
    ({ severity, code, place, message, vuid }) =>
      code === expected?.code &&
      severity === expected.severity &&
      place.includes(expected.at) &&
      message.includes(expected.message) &&
      vuid === (expected.vuid ?? vuid),
  );
  const others = diagnostics.filter((one) => one !== stated && !expected?.also.includes(one.code));
  return [
    ...(expected && !stated ? ["The stated diagnostic is missing."] : []),
    ...others.map(({ code, place, message, vuid = "" }) => `Found ${code} at ${place[0]}: ${message} ${vuid}`),
    ...((referenceError !== "") === isRejectedByReference ? [] : [`spirv-val: ${referenceError || "valid"}`]),
  ];
}
