// What xxd, hexdump, od and debuggers print: rows of equal groups of digits, with or without offsets.
import { SpirvError } from "../error.ts";
import { byteOrder } from "./binary.ts";
import { checkSize } from "./limit.ts";
import { lineAt, quoted } from "./lines.ts";

/** How a group of digits stands for bytes. */
interface Grouping {
  digits: RegExp;
  radix: number;
  bytes: number;
  /** Whether the group is a little-endian number, and not bytes in file order. */
  isReversed: boolean;
}

const hexGroupings = [1, 2, 4, 8, 16].flatMap((bytes) =>
  [false, true].map((isReversed) => ({
    digits: new RegExp(`^[\\da-f]{${2 * bytes}}$`, "i"),
    radix: 16,
    bytes,
    isReversed,
  })),
);
const groupings: Grouping[] = [
  ...hexGroupings,
  { digits: /^[01][0-7]{5}$/, radix: 8, bytes: 2, isReversed: true },
  { digits: /^[0-3][0-7]{2}$/, radix: 8, bytes: 1, isReversed: false },
];

const fieldsOf = (row: string) => (row.match(/[^\s,]+/g) ?? []).map((field) => field.replace(/^0?x/i, ""));
const hexBytes = (digits: string) =>
  new Uint8Array(digits.length / 2).map((_, at) => Number.parseInt(digits.slice(2 * at, 2 * at + 2), 16));

/** The bytes of the groups that open a row. What follows them is the column of text. */
function readGroups(fields: string[], { digits, radix, bytes, isReversed }: Grouping): number[] {
  const end = fields.findIndex((field) => !digits.test(field));
  return fields.slice(0, end < 0 ? undefined : end).flatMap((field) => {
    const group = [
      ...hexBytes(
        radix === 16
          ? field
          : Number.parseInt(field, radix)
              .toString(16)
              .padStart(2 * bytes, "0"),
      ),
    ];
    return isReversed ? group.reverse() : group;
  });
}

/** A dump of words reads as a module in either byte order, and is taken as little-endian. */
function groupingOf(fields: string[]): Grouping | undefined {
  const giving = (order: string) =>
    groupings.find((grouping) => byteOrder(new Uint8Array(readGroups(fields.slice(0, 4), grouping))) === order);
  return giving("little") ?? giving("big");
}

const badRow = (text: string, row: RegExpExecArray, problem: string) =>
  new SpirvError("bad-dump", `This hex dump cannot be read at ${quoted(row[0])}: ${problem}.`, {
    line: lineAt(text, row.index),
  });

/** Groups alone, as `xxd -p` and `od -An` print them. */
function readPlain(text: string): Uint8Array | undefined {
  const start = text.trimStart().slice(0, 80);
  const isInFileOrder = /^(?:03022307|07230203)[\da-f]{2}/i.test(start);
  const grouping = isInFileOrder || /^0x/i.test(start) ? undefined : groupingOf(fieldsOf(start));
  if (!grouping && !isInFileOrder) return undefined;
  const bytes: number[] = [];
  for (const row of text.matchAll(/\S.*/g)) {
    if (row[0].trim() === "*")
      throw badRow(text, row, "without offsets, nothing says how many rows it stands for. Dump it with -v");
    const fields = fieldsOf(row[0]);
    if (
      !fields.every((field) =>
        grouping ? grouping.digits.test(field) : field.length % 2 === 0 && /^[\da-f]+$/i.test(field),
      )
    ) {
      throw badRow(
        text,
        row,
        "the row is cut short, or has something else in it. Copy the dump again, alone and whole",
      );
    }
    for (const byte of grouping ? readGroups(fields, grouping) : hexBytes(fields.join(""))) bytes.push(byte);
  }
  return new Uint8Array(bytes);
}

/** An offset, perhaps with a debugger's symbol and a colon, and then the rest of the row. */
const offsetRow = /^(?:0x)?([\da-f]{1,16})h?(?: <[^>]*>)?(?::|\s|$)(.*)/i;

function readRows(text: string, start: number, grouping: Grouping): Uint8Array {
  const bytes: number[] = [];
  let first: { offset: string; size: number } | undefined;
  let radices = [16, 8, 10];
  let repeat: RegExpExecArray | undefined;
  for (const row of text.matchAll(/\S.*/g)) {
    if (row.index < start) continue;
    if (row[0].trim() === "*") {
      repeat = row;
      continue;
    }
    const [, offset, rest = ""] = offsetRow.exec(row[0]) ?? [];
    if (offset === undefined) throw badRow(text, row, "the row has no offset. Copy the dump again, alone and whole");
    const data = readGroups(fieldsOf(rest), grouping);
    first ??= { offset, size: data.length };
    const { offset: origin, size } = first;
    const position = (base: number) => Number.parseInt(offset, base) - Number.parseInt(origin, base);
    // The first rows show whether offsets are hexadecimal, octal or decimal.
    const fitting = radices.filter((radix) => position(radix) === bytes.length);
    if (!repeat && fitting.length > 0) radices = fitting;
    const wanted = position(radices[0] as number);
    checkSize(repeat ? wanted : 0);
    while (repeat && bytes.length < wanted) bytes.push(bytes[bytes.length - size] as number);
    repeat = undefined;
    // A last row without data gives the length, which leaves out the padding of the last group.
    if (data.length === 0 && wanted < bytes.length && bytes.length - wanted < grouping.bytes) bytes.length = wanted;
    if (bytes.length !== wanted)
      throw badRow(text, row, "its offset does not follow from the row before, so some of the dump is missing");
    for (const byte of data.slice(0, size)) bytes.push(byte);
  }
  if (repeat) throw badRow(text, repeat, "no offset follows to say how many rows it stands for. Copy all of the dump");
  return new Uint8Array(bytes);
}

export function readDump(text: string): Uint8Array | undefined {
  const plain = readPlain(text);
  if (plain) return plain;
  // Some tools print a heading first.
  const start = Math.max(text.search(/\S/), 0);
  for (const row of text.slice(start, start + 1000).matchAll(/\S.*/g)) {
    const grouping = groupingOf(fieldsOf(offsetRow.exec(row[0])?.[2] ?? ""));
    if (grouping) return readRows(text, start + row.index, grouping);
  }
  return undefined;
}
