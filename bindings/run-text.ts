// How the command and the page write the values and the invocations of a run.
import type { Invocation, RunType, RunValue } from "spirv-inspector";

/** The fewest digits that name this float and no neighbour of it. */
function floatText(value: number, fractionBits: number): string {
  if (Object.is(value, -0)) return "-0";
  if (!Number.isFinite(value) || value === 0 || fractionBits > 23) return String(value);
  const halfGap = 2 ** (Math.ceil(Math.log2(Math.abs(value))) - fractionBits - 2);
  for (let digits = Math.min(Math.max(1, Math.ceil(Math.log10(Math.abs(value)))), 6); ; digits++) {
    const near = Number(value.toPrecision(digits));
    if (Math.abs(near - value) < halfGap) return String(near);
  }
}

/** On one line, with `?` for what is undefined. Only the first `most` parts of each composite are written. */
export function valueText(type: RunType, value: RunValue | undefined, most = 16): string {
  if (value === null || value === undefined) return "?";
  if (type.kind === "float" && typeof value === "number") return floatText(value, type.fractionBits);
  const joined = <Part>(parts: Part[], text: (part: Part) => string) =>
    [...parts.slice(0, most).map(text), ...(parts.length > most ? ["…"] : [])].join(", ");
  if (type.kind === "struct") {
    const fields = value as Record<string, RunValue>;
    return `{${joined(type.members, (member) => `${member.name}: ${valueText(member.type, fields[member.name], most)}`)}}`;
  }
  if (!("element" in type) || !Array.isArray(value)) return String(value);
  const parts = joined(value, (part) => valueText(type.element, part, most));
  return type.kind === "vector" ? `(${parts})` : `[${parts}]`;
}

export function invocationText(model: string, [x, y, z]: Invocation): string {
  if (model === "Fragment") return `pixel (${x}, ${y})`;
  if (model === "Vertex") return y === 0 ? `vertex ${x}` : `vertex ${x} of instance ${y}`;
  return `invocation (${x}, ${y}, ${z})`;
}

/** How many elements of an array at this offset lie within `size` bytes. */
export function lengthWithin(type: Extract<RunType, { stride: number }>, offset: number, size: number): number {
  const fitting = Math.floor((size - offset - type.element.size) / Math.max(type.stride, 1)) + 1;
  return Math.max(0, Math.min(type.count || Infinity, fitting));
}
