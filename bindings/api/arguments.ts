import { SpirvError } from "./error.ts";

// Embind would wrap or truncate a bad number and look up something else, so arguments are checked first.

export function wholeNumber(value: number, what: string): number {
  if (Number.isInteger(value) && value >= 0 && value <= 0xffffffff) return value;
  throw new SpirvError("bad-argument", `The ${what} must be a whole number, not ${String(value)}.`);
}

/** The index of a value among the choices, which are in the order of the core's enumeration. */
export function choice<T extends string>(value: T, choices: readonly T[], what: string): number {
  if (choices.includes(value)) return choices.indexOf(value);
  throw new SpirvError("bad-argument", `The ${what} must be one of ${choices.join(", ")}, not ${String(value)}.`);
}
