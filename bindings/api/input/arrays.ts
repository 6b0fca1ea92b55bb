// An array of words or bytes in C, JSON, Rust, Python or the like.
import { SpirvError } from "../error.ts";
import { lineAt, quoted } from "./lines.ts";

/** Comments, the listing that DXC puts above its array, and the keys of a typed array that was written as JSON. */
const notData = /\/\*[\s\S]*?(?:\*\/|$)|\/\/.*|(?<![^\n])#if 0\b[\s\S]*?(?:\n#endif|$)|"\d+":/g;

const suffix = "(?:_?[ui](?:8|32)|\\.0|[ul]{0,3})";
const gap = `[\\s,\\\\"']`;
const spelt = (values: number[]) =>
  values.map((value) => `(?:0x0*${value.toString(16)}|${value})${suffix}${gap}+`).join("");
const magicWord = `${spelt([0x07230203])}|${spelt([0x03022307])}`;
const magicBytes = `${spelt([3, 2, 35, 7])}|${spelt([7, 35, 2, 3])}`;
const arrayStart = new RegExp(`(?<![\\w.-])(?:(?<word>${magicWord})|${magicBytes})(?=\\d)`, "gi");
const element = new RegExp(`(-?)(0x[\\da-f]+|[1-9]\\d*|0)${suffix}(?![\\w.])${gap}*`, "iy");

function failure(code: string, at: number, problem: string): SpirvError {
  const column = at - code.lastIndexOf("\n", at - 1);
  return new SpirvError("bad-array", `This array starts as SPIR-V does, but ${problem}.`, {
    line: lineAt(code, at),
    column,
  });
}

function readElements(code: string, start: number, bits: 8 | 32): { bytes: Uint8Array; end: number } {
  const values = [];
  let end = start;
  element.lastIndex = start;
  for (let match = element.exec(code); match; match = element.exec(code)) {
    const value = Number(match[2]);
    // Java and Int32Array have only signed numbers.
    if (match[1] ? value > 2 ** (bits - 1) : value >= 2 ** bits) {
      throw failure(code, end, `${quoted(match[1] + String(match[2]))} does not fit in ${bits} bits`);
    }
    values.push(match[1] ? -value : value);
    end = element.lastIndex;
  }
  return { bytes: new Uint8Array((bits === 8 ? new Uint8Array(values) : new Uint32Array(values)).buffer), end };
}

export function readArray(text: string): Uint8Array | undefined {
  const code = text.replace(notData, (skipped) => skipped.replace(/.+/g, (line) => " ".repeat(line.length)));
  arrayStart.lastIndex = 0;
  const start = arrayStart.exec(code);
  if (!start) return undefined;
  const before = code.slice(0, start.index).replace(/["']$/, "").trimEnd();
  if (/,$|(?:^|\s)\d+$/.test(before.slice(-20))) {
    throw failure(code, start.index, "other numbers come before the magic number. Remove them");
  }

  const { bytes, end } = readElements(code, start.index, start.groups?.word ? 32 : 8);
  if (end === code.length && /[[{(]/.test(before.slice(-1))) {
    throw failure(code, end, "it is truncated: its bracket is never closed. Copy all of it");
  }
  if (end < code.length && !/[\]});]/.test(code.charAt(end))) {
    const [rest = ""] = code.slice(end, end + 40).split(/[,\n]/);
    throw failure(
      code,
      end,
      `${quoted(rest)} is not a decimal or hexadecimal number. Every element must be written out`,
    );
  }
  arrayStart.lastIndex = end;
  const another = arrayStart.exec(code);
  if (!another) return bytes;
  const [first, line] = [lineAt(code, start.index), lineAt(code, another.index)];
  throw new SpirvError("several-modules", `Arrays on lines ${first} and ${line} each hold a module. Keep one.`, {
    line,
  });
}
