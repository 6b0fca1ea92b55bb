// An array of words or bytes in C, JSON, Rust, Python or the like.
import { SpirvError } from "../error.ts";
import { ByteList } from "./byte-list.ts";
import { characterClass, codeOf, endOfDigits, isX, isZero, numberAt, past } from "./characters.ts";
import { lineAt, quoted } from "./lines.ts";

/** Comments, the listing that DXC puts above its array, and the keys of a typed array that was written as JSON. */
const notData = /\/\*[\s\S]*?(?:\*\/|$)|\/\/.*|(?<![^\n])#if 0\b[\s\S]*?(?:\n#endif|$)|"\d+":/y;
const mayStartNotData = characterClass(/["/#]/);
const isGap = characterClass(/[\s,\\"']/);
const continuesNumber = characterClass(/[\w.]/);
const suffix = /(?:_?[ui](?:8|32)|\.0|[ul]{1,3})(?![\w.])/iy;

/** The magic number as a word and as bytes, in each byte order. */
const openings = [
  { bits: 32, values: [0x07230203] },
  { bits: 32, values: [0x03022307] },
  { bits: 8, values: [3, 2, 35, 7] },
  { bits: 8, values: [7, 35, 2, 3] },
];
const firstValues = openings.map(({ values: [first = 0] }) => `0x0*${first.toString(16)}|${first}`).join("|");
const possibleStart = new RegExp(`${notData.source}|(?<![\\w.-])(${firstValues})`, "gi");

/** Reads the numbers of an array one after another. */
class Elements {
  readonly #text: string;
  at: number;

  constructor(text: string, at: number) {
    this.#text = text;
    this.at = at;
  }

  /** The number here, if there is one. Moves on to the next. */
  next(): number | undefined {
    const text = this.#text;
    const isNegative = text.charCodeAt(this.at) === codeOf("-");
    const number = isNegative ? this.at + 1 : this.at;
    const radix = isZero(text, number) && isX(text, number + 1) ? 16 : 10;
    const start = radix === 16 ? number + 2 : number;
    const digitsEnd = endOfDigits(text, start, radix);
    const isOctal = radix === 10 && isZero(text, start) && digitsEnd > start + 1;
    const end = continuesNumber(text.charCodeAt(digitsEnd)) ? past(suffix, text, digitsEnd) : digitsEnd;
    if (digitsEnd === start || isOctal || continuesNumber(text.charCodeAt(end))) return undefined;
    this.at = end;
    this.#skipGap();
    const value = numberAt(text, start, digitsEnd, radix);
    return isNegative ? -value : value;
  }

  #skipGap(): void {
    for (;;) {
      const code = this.#text.charCodeAt(this.at);
      const end = mayStartNotData(code) ? past(notData, this.#text, this.at) : this.at;
      if (end > this.at) this.at = end;
      else if (isGap(code)) this.at++;
      else return;
    }
  }
}

function findArray(text: string, from: number): { start: number; bits: number } | undefined {
  possibleStart.lastIndex = from;
  for (let match = possibleStart.exec(text); match; match = possibleStart.exec(text)) {
    if (match[1] === undefined) continue;
    const start = match.index;
    const opening = openings.find(({ values }) => {
      const elements = new Elements(text, start);
      return values.every((value) => elements.next() === value) && /\d/.test(text.charAt(elements.at));
    });
    if (opening) return { start, bits: opening.bits };
  }
  return undefined;
}

function failure(text: string, at: number, problem: string): SpirvError {
  const column = at - text.lastIndexOf("\n", at - 1);
  return new SpirvError("bad-array", `This array starts as SPIR-V does, but ${problem}.`, {
    line: lineAt(text, at),
    column,
  });
}

const elementAt = (text: string, at: number, ending: RegExp) => quoted(text.slice(at, at + 40).split(ending)[0] ?? "");

function readElements(text: string, start: number, bits: number): { bytes: Uint8Array; end: number } {
  const bytes = new ByteList();
  const elements = new Elements(text, start);
  // Java and Int32Array have only signed numbers.
  const [least, most] = [-(2 ** (bits - 1)), 2 ** bits - 1];
  for (;;) {
    const { at } = elements;
    const value = elements.next();
    if (value === undefined) return { bytes: bytes.view(), end: at };
    if (value < least || value > most) {
      throw failure(text, at, `${elementAt(text, at, /[^\w-]/)} does not fit in ${bits} bits`);
    }
    bytes.pushLittleEndian(value, bits / 8);
  }
}

export function readArray(text: string): Uint8Array | undefined {
  const array = findArray(text, 0);
  if (!array) return undefined;
  const before = text.slice(0, array.start).replace(new RegExp(notData, "g"), " ").replace(/["']$/, "").trimEnd();
  if (/,$|(?:^|\s)\d+$/.test(before.slice(-20))) {
    throw failure(text, array.start, "other numbers come before the magic number. Remove them");
  }

  const { bytes, end } = readElements(text, array.start, array.bits);
  if (end === text.length && /[[{(]/.test(before.slice(-1))) {
    throw failure(text, end, "it is truncated: its bracket is never closed. Copy all of it");
  }
  if (end < text.length && !/[\]});]/.test(text.charAt(end))) {
    const element = elementAt(text, end, /[,\n]/);
    throw failure(text, end, `${element} is not a decimal or hexadecimal number. Every element must be written out`);
  }
  const another = findArray(text, end);
  if (!another) return bytes;
  const [first, line] = [lineAt(text, array.start), lineAt(text, another.start)];
  throw new SpirvError("several-modules", `Arrays on lines ${first} and ${line} each hold a module. Keep one.`, {
    line,
  });
}
