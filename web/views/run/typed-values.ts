// Between what the user types into a field and the values of a request.
import type { RunValue } from "spirv-inspector";
import { isRecord } from "../../state/fields.ts";

/** JSON, in which a list needs no brackets and a vector may have round ones. Anything else is a word, such as `NaN`. */
export function parseValue(typed: string, isList = false): RunValue | undefined {
  const text = typed.trim().replaceAll("(", "[").replaceAll(")", "]").replace(/,$/, "");
  if (text === "") return undefined;
  const json = text.replace(/([\d.\]}])\s+(?=[-\d.[{])/g, "$1, ").replace(/"[^"]*"|[-+\w.]+(\s*:)?/g, (word, colon) => {
    if (colon) return `"${word.slice(0, -colon.length)}":`;
    if (word.startsWith('"') || word === "true" || word === "false") return word;
    const isExact = Number.isFinite(Number(word)) && !/^-?\d{16,}$|^0x\w{14,}$/.test(word);
    return isExact ? String(Number(word)) : `"${word}"`;
  });
  try {
    const list = JSON.parse(`[${json}]`);
    return list.length === 1 && !isList ? list[0] : list;
  } catch {
    return typed.trim();
  }
}

function written(value: unknown, isOutermost = false): string {
  if (isRecord(value))
    return `{${Object.entries(value)
      .map(([name, part]) => `${name}: ${written(part)}`)
      .join(", ")}}`;
  if (!Array.isArray(value)) return String(value ?? "");
  const parts = value.map((part) => written(part)).join(", ");
  return isOutermost ? parts : `(${parts})`;
}

export const typedText = (value: unknown) => written(value, true);

export const valueAt = (whole: unknown, path: string[]): unknown =>
  path.reduce((part, name) => (isRecord(part) && Object.hasOwn(part, name) ? part[name] : undefined), whole);

/** A copy with one part replaced. An undefined part is left out, and so is an object that is then empty. */
export function withValueAt(whole: unknown, [name, ...rest]: string[], value: unknown): unknown {
  if (name === undefined) return value;
  const fields = { ...(isRecord(whole) && whole), [name]: withValueAt(valueAt(whole, [name]), rest, value) };
  const kept = Object.entries(fields).filter(([, part]) => part !== undefined);
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}
