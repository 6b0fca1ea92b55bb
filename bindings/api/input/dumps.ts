// What xxd, hexdump, od and debuggers print: rows of equal groups of digits, with or without offsets.
import { SpirvError } from "../error.ts";
import { ByteList } from "./byte-list.ts";
import { endOfDigits, isX, numberAt, past } from "./characters.ts";
import { type Grouping, groupingOf, inFileOrder, readGroups } from "./groups.ts";
import { checkSize } from "./limit.ts";
import { lineAt, quoted } from "./lines.ts";

const whiteSpace = /\s*/y;
const restOfLine = /.*/y;
const repeatedRows = /\*(?!.*\S)/y;
/** An offset, perhaps with a debugger's symbol and a colon. */
const rowOffset = /(?:0x)?[\da-f]{1,16}h?(?: <[^>\n]*>)?(?::|(?!\S))/iy;

function forEachRow(text: string, from: number, visit: (start: number, end: number) => void): void {
  for (let start = past(whiteSpace, text, from); start < text.length; ) {
    const end = past(restOfLine, text, start);
    visit(start, end);
    start = past(whiteSpace, text, end);
  }
}

const isRepeat = (text: string, row: number) => past(repeatedRows, text, row) > row;

function badRow(text: string, row: number, problem: string): SpirvError {
  const shown = quoted(text.slice(row, past(restOfLine, text, row)));
  return new SpirvError("bad-dump", `This hex dump cannot be read at ${shown}: ${problem}.`, {
    line: lineAt(text, row),
  });
}

/** Groups alone, as `xxd -p` and `od -An` print them. */
function readPlain(text: string): Uint8Array | undefined {
  const opening = text.trimStart().slice(0, 80);
  if (/^0x/i.test(opening)) return undefined;
  const grouping = /^(?:03022307|07230203)[\da-f]{2}/i.test(opening) ? inFileOrder : groupingOf(opening);
  if (!grouping) return undefined;
  const bytes = new ByteList();
  forEachRow(text, 0, (row, end) => {
    if (readGroups(text, row, end, grouping, bytes)) return;
    const problem = isRepeat(text, row)
      ? "without offsets, nothing says how many rows it stands for. Dump it with -v"
      : "the row is cut short, or has something else in it. Copy the dump again, alone and whole";
    throw badRow(text, row, problem);
  });
  return bytes.view();
}

function offsetOf(text: string, row: number, radix: number): number {
  const start = isX(text, row + 1) ? row + 2 : row;
  return numberAt(text, start, endOfDigits(text, start, radix), radix);
}

function readRows(text: string, first: number, grouping: Grouping): Uint8Array {
  const bytes = new ByteList();
  const position = (row: number, radix: number) => offsetOf(text, row, radix) - offsetOf(text, first, radix);
  let rowSize = Number.POSITIVE_INFINITY;
  let radices = [16, 8, 10];
  let repeat: number | undefined;
  forEachRow(text, first, (row, end) => {
    const data = past(rowOffset, text, row);
    if (data === row) {
      if (!isRepeat(text, row)) throw badRow(text, row, "the row has no offset. Copy the dump again, alone and whole");
      repeat = row;
      return;
    }
    // The first rows show whether offsets are hexadecimal, octal or decimal.
    if (radices.length > 1 && repeat === undefined) {
      const fitting = radices.filter((radix) => position(row, radix) === bytes.length);
      if (fitting.length > 0) radices = fitting;
    }
    const wanted = position(row, radices[0] as number);
    if (repeat !== undefined) checkSize(wanted);
    while (repeat !== undefined && bytes.length < wanted) bytes.push(bytes.back(rowSize));
    repeat = undefined;
    const before = bytes.length;
    readGroups(text, data, end, grouping, bytes);
    if (row === first) rowSize = bytes.length;
    // A last row without data gives the length, which leaves out the padding of the last group.
    const endsInPadding = bytes.length === before && wanted < before && before - wanted < grouping.bytes;
    if (before !== wanted && !endsInPadding) {
      throw badRow(text, row, "its offset does not follow from the row before, so some of the dump is missing");
    }
    bytes.length = endsInPadding ? wanted : Math.min(bytes.length, before + rowSize);
  });
  if (repeat === undefined) return bytes.view();
  throw badRow(text, repeat, "no offset follows to say how many rows it stands for. Copy all of the dump");
}

export function readDump(text: string): Uint8Array | undefined {
  const plain = readPlain(text);
  if (plain) return plain;
  // Some tools print a heading first.
  const start = past(whiteSpace, text, 0);
  for (const { 0: row, index } of text.slice(start, start + 1000).matchAll(/\S.*/g)) {
    const data = past(rowOffset, row, 0);
    const grouping = data > 0 ? groupingOf(row.slice(data)) : undefined;
    if (grouping) return readRows(text, start + index, grouping);
  }
  return undefined;
}
