// Compares our verdicts with spirv-val's on many modules.
import { referenceCrash, referenceErrors } from "../validate/verdicts.js";

/** What is needed of a loaded module, which this disposes of. */
export function sampleOf(name, module, options) {
  const errors = module.diagnostics(options).filter(({ severity }) => severity === "error");
  const sample = { name, options, bytes: module.toBinary(), errors };
  module.dispose();
  return sample;
}

/** Sorts samples by spirv-val's verdict and ours, and gives each its `referenceError`. */
export function compared(samples) {
  const byOptions = new Map();
  for (const sample of samples) {
    const key = JSON.stringify(sample.options);
    if (!byOptions.has(key)) byOptions.set(key, []);
    byOptions.get(key).push(sample);
  }
  const sorted = { found: [], missed: [], accepted: [], wronglyRejected: [], crashed: [] };
  for (const group of byOptions.values()) {
    const binaries = group.map(({ bytes }) => bytes);
    for (const [index, referenceError] of referenceErrors(binaries, group[0].options).entries()) {
      const sample = { ...group[index], referenceError };
      const isRejected = sample.errors.length > 0;
      if (referenceError === referenceCrash) sorted.crashed.push(sample);
      else if (referenceError) (isRejected ? sorted.found : sorted.missed).push(sample);
      else (isRejected ? sorted.wronglyRejected : sorted.accepted).push(sample);
    }
  }
  return sorted;
}

export const describeSample = ({ name, options, referenceError, errors }) =>
  `${name} ${JSON.stringify(options)}: ${referenceError || errors[0].message}`;
