// Lays a caller's value out in memory, or says which part of it does not fit its type.
import { SpirvError } from "../error.ts";
import { type ScalarType, type SequenceType, scalarFrom, writeScalar } from "./scalars.ts";
import type { RunType, RunValue } from "./types.ts";

export type Fields = { [name: string]: RunValue | undefined };

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !ArrayBuffer.isView(value);

export const badInput = (path: string, problem: string) => new SpirvError("bad-argument", `${path} ${problem}.`);

export function described(value: unknown): string {
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

export function checkNames(path: string, given: object, known: string[], noun: string): void {
  const names = new Set(known);
  const stranger = Object.keys(given).find((name) => !names.has(name));
  if (stranger === undefined) return;
  const list = `${known.slice(0, 24).join(", ") || "none"}${known.length > 24 ? ", ..." : ""}`;
  throw badInput(path, `has no ${noun} called ${JSON.stringify(stranger)}. It has: ${list}`);
}

/** The bytes, if a value is given as bytes. */
export function rawBytes(path: string, value: RunValue | undefined): Uint8Array | undefined {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  if (!isFields(value) || typeof value.$bytes !== "string") return undefined;
  try {
    const text = atob(value.$bytes);
    return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  } catch {
    throw badInput(path, "has $bytes that are not base64");
  }
}

const patterns = ["zeros", "ones", "ramp", "random", "identity"];
const isPattern = (value: unknown) => typeof value === "string" && patterns.includes(value);

/** Where the first buffer that pointers can point into starts. */
export const firstAddress = 2 ** 32;

function lengthOf(path: string, type: SequenceType, value: RunValue | undefined): number {
  const given = Array.isArray(value) ? value.length : isFields(value) ? value.length : undefined;
  if (given !== undefined && !(Number.isInteger(given) && (given as number) >= 0)) {
    throw badInput(path, `needs a whole number for its length, not ${described(given)}`);
  }
  const length = (given as number | undefined) ?? type.count;
  if (type.count !== 0 && length > type.count)
    throw badInput(path, `has room for ${type.count} elements, not ${length}`);
  return length;
}

/** The bytes that a value needs, which depend on it where the type ends in an array with no length. */
export function sizeOf(path: string, type: RunType, value: RunValue | undefined): number {
  if (type.kind === "array" && type.count === 0) return lengthOf(path, type, value) * type.stride;
  const last = type.kind === "struct" ? type.members.at(-1) : undefined;
  if (!last || !isFields(value)) return type.size;
  return Math.max(type.size, last.offset + sizeOf(`${path}.${last.name}`, last.type, value[last.name]));
}

/** The element of the outermost array that a pattern is being laid over. */
interface Place {
  index: number;
  length: number;
}

class Writer {
  readonly #view: DataView;
  /** The way to the part being written, which becomes text only for a message. */
  readonly #path: (string | number)[];
  #random = 0;

  constructor(
    name: string,
    private readonly bytes: Uint8Array,
  ) {
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    this.#path = [name];
    for (const character of name) this.#random = Math.imul(this.#random, 31) + character.charCodeAt(0);
  }

  get path(): string {
    return this.#path
      .map((part, depth) => (typeof part === "number" ? `[${part}]` : depth > 0 ? `.${part}` : part))
      .join("");
  }

  write(type: RunType, at: number, value: RunValue | undefined, place?: Place): void {
    if (value === undefined || type.kind === "opaque") return;
    if ("width" in type) this.#scalar(type, at, value, place);
    else if ("element" in type) this.#sequence(type, at, value, place);
    else {
      if (typeof value === "object" && !isFields(value)) this.#refuse(type, value);
      if (isFields(value)) {
        const isKnown = (name: string, index: number) => type.members[index]?.name === name;
        if (!Object.keys(value).every(isKnown))
          checkNames(
            this.path,
            value,
            type.members.map(({ name }) => name),
            "member",
          );
      } else if (type.size === 0) return;
      for (const { name, offset, type: part } of type.members) {
        const given = !isFields(value) ? value : Object.hasOwn(value, name) ? value[name] : undefined;
        this.#part(name, part, at + offset, given, place);
      }
    }
  }

  #part(step: string | number, type: RunType, at: number, value: RunValue | undefined, place?: Place): void {
    this.#path.push(step);
    this.write(type, at, value, place);
    this.#path.pop();
  }

  #refuse(type: RunType, value: unknown): never {
    throw badInput(this.path, `is of type ${type.name}, which cannot be ${described(value)}`);
  }

  #patterned(type: ScalarType, pattern: RunValue, place?: Place): number {
    if (pattern === "zeros") return 0;
    if (type.kind === "pointer") return firstAddress;
    if (pattern === "ramp") return place?.index ?? 0;
    if (pattern !== "random") return 1;
    this.#random = (this.#random + 0x9e3779b9) | 0;
    const mixed = Math.imul(this.#random ^ (this.#random >>> 16), 0x85ebca6b);
    const share = (Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 8) / 2 ** 24;
    // An integer is then fit to index its own array.
    return type.kind === "float" ? share : Math.floor(share * (type.kind === "bool" ? 2 : (place?.length ?? 16)));
  }

  #scalar(type: ScalarType, at: number, value: RunValue, place?: Place): void {
    const number = isPattern(value) ? this.#patterned(type, value, place) : scalarFrom(type, value);
    if (number === undefined) this.#refuse(type, value);
    if (at + type.width / 8 <= this.bytes.length) writeScalar(type, this.#view, at, number);
  }

  #sequence(type: SequenceType, at: number, value: RunValue, place?: Place): void {
    const { kind, count, element, stride } = type;
    if (kind === "matrix" && "count" in element) {
      const rows = element.count;
      const flat =
        value === "identity"
          ? Array.from({ length: count * rows }, (_, index) => Number(index % rows === Math.floor(index / rows)))
          : value;
      if (Array.isArray(flat) && flat.length === count * rows) {
        const columns = Array.from({ length: count }, (_, column) => flat.slice(column * rows, (column + 1) * rows));
        return void this.#sequence(type, at, columns);
      }
    }
    if (Array.isArray(value)) {
      if (kind !== "array" && value.length !== count) this.#refuse(type, value);
      if (count !== 0 && value.length > count) lengthOf(this.path, type, value);
      for (const [index, part] of value.entries()) this.#part(index, element, at + index * stride, part, place);
      return;
    }
    if (typeof value === "object" && (kind !== "array" || !isFields(value))) this.#refuse(type, value);
    if (isFields(value)) checkNames(this.path, value, ["fill", "length"], "field");
    const fill = isFields(value) ? value.fill : value;
    const length = Math.min(isFields(value) ? lengthOf(this.path, type, value) : count, stride === 0 ? 1 : Infinity);
    if (kind !== "array" || place) {
      for (let index = 0; index < length; index++) this.#part(index, element, at + index * stride, fill, place);
    } else if (fill !== "zeros") {
      for (let index = 0; index < length; index++)
        this.#part(index, element, at + index * stride, fill, { index, length });
    }
  }
}

/** Writes into bytes that are all zeros. */
export function writeValue(name: string, type: RunType, bytes: Uint8Array, value: RunValue | undefined): void {
  new Writer(name, bytes).write(type, 0, value);
}
