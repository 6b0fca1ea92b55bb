// Reads and writes one number, boolean or pointer in memory.
import type { RunType } from "./types.ts";

export type ScalarType = Extract<RunType, { width: number }>;
export type SequenceType = Extract<RunType, { element: unknown }>;

// A float of 16 bits is a half or a bfloat16, which differ only in where the exponent ends.
const biasOf = (fractionBits: number) => 2 ** (14 - fractionBits) - 1;

function shortFloat(bits: number, fractionBits: number): number {
  const bias = biasOf(fractionBits);
  const exponent = (bits & 0x7fff) >> fractionBits;
  const fraction = (bits % 2 ** fractionBits) / 2 ** fractionBits;
  const sign = bits >> 15 ? -1 : 1;
  if (exponent > 2 * bias) return fraction === 0 ? sign * Infinity : Number.NaN;
  return sign * (exponent === 0 ? fraction * 2 : 1 + fraction) * 2 ** (exponent - bias);
}

function shortFloatBits(value: number, fractionBits: number): number {
  if (Number.isNaN(value)) return 0x7fff;
  const bias = biasOf(fractionBits);
  const exponent = Math.min(Math.max(Math.floor(Math.log2(Math.abs(value))), 1 - bias), bias);
  const scaled = Math.abs(value) * 2 ** (fractionBits - exponent);
  const rounded = scaled % 2 === 0.5 ? scaled - 0.5 : Math.round(scaled);
  // The leading bit adds one to the exponent's field, and rounding up carries into it.
  const size = Math.min((exponent + bias - 1) * 2 ** fractionBits + rounded, (2 * bias + 1) * 2 ** fractionBits);
  return size | (value < 0 || Object.is(value, -0) ? 0x8000 : 0);
}

/** An integer that a number cannot hold exactly is a string of digits. */
export function readScalar(type: ScalarType, view: DataView, at: number): number | boolean | string {
  const { kind, width } = type;
  if (kind === "float") {
    if (width === 16) return shortFloat(view.getUint16(at, true), type.fractionBits);
    return width === 32 ? view.getFloat32(at, true) : view.getFloat64(at, true);
  }
  if (width === 64) {
    const whole = kind === "int" ? view.getBigInt64(at, true) : view.getBigUint64(at, true);
    return Number.isSafeInteger(Number(whole)) ? Number(whole) : String(whole);
  }
  const bits = width === 32 ? view.getUint32(at, true) : width === 16 ? view.getUint16(at, true) : view.getUint8(at);
  if (kind === "bool") return bits !== 0;
  return kind === "int" ? (bits << (32 - width)) >> (32 - width) : bits;
}

export function writeScalar(type: ScalarType, view: DataView, at: number, value: number | bigint): void {
  if (type.kind === "float") {
    if (type.width === 16) view.setUint16(at, shortFloatBits(Number(value), type.fractionBits), true);
    else if (type.width === 32) view.setFloat32(at, Number(value), true);
    else view.setFloat64(at, Number(value), true);
  } else if (type.width === 64) view.setBigUint64(at, BigInt(value), true);
  else if (type.width === 32) view.setUint32(at, Number(value), true);
  else if (type.width === 16) view.setUint16(at, Number(value), true);
  else view.setUint8(at, type.kind === "bool" ? Number(Boolean(value)) : Number(value));
}

/** The number that a caller means, or nothing if the type cannot hold it. JSON has to spell some as strings. */
export function scalarFrom({ kind, width }: ScalarType, given: unknown): number | bigint | undefined {
  if (kind === "float") {
    if (typeof given === "string") return /^(NaN|-?Infinity)$/.test(given) ? Number(given) : undefined;
    return typeof given === "number" ? given : undefined;
  }
  const isSpelt = typeof given === "string" && /^(-?\d{1,20}|0x[\da-f]{1,16})$/i.test(given);
  const whole = isSpelt ? BigInt(given) : typeof given === "boolean" ? Number(given) : given;
  if (typeof whole !== "bigint" && !Number.isSafeInteger(whole)) return undefined;
  const value = whole as number | bigint;
  const end = kind === "bool" ? 2 : 2 ** (kind === "int" ? width - 1 : width);
  return value >= (kind === "int" ? -end : 0) && value < end ? value : undefined;
}
