// The groups of digits in one row of a hex dump.
import { byteOrder } from "./binary.ts";
import { ByteList } from "./byte-list.ts";
import { characterClass, endOfDigits, isX, isZero, numberAt } from "./characters.ts";

/** How a group of digits stands for bytes. */
export interface Grouping {
  radix: number;
  /** Absent where any whole number of bytes may stand together. */
  digits?: number;
  bytes: number;
  /** Whether the group is a little-endian number, and not bytes in file order. */
  isReversed: boolean;
}

const groupings: Grouping[] = [
  ...[1, 2, 4, 8, 16].flatMap((bytes) =>
    [false, true].map((isReversed) => ({ radix: 16, digits: 2 * bytes, bytes, isReversed })),
  ),
  { radix: 8, digits: 6, bytes: 2, isReversed: true },
  { radix: 8, digits: 3, bytes: 1, isReversed: false },
];

export const inFileOrder: Grouping = { radix: 16, digits: undefined, bytes: 1, isReversed: false };

const isSeparator = characterClass(/[\s,]/);

function readGroup(text: string, start: number, end: number, grouping: Grouping, into: ByteList): boolean {
  const { radix, digits, bytes, isReversed } = grouping;
  const length = end - start;
  if (digits ? length !== digits : length === 0 || length % 2 !== 0) return false;
  if (radix === 8) {
    const value = numberAt(text, start, end, radix);
    if (value >= 256 ** bytes) return false;
    into.pushLittleEndian(value, bytes);
    return true;
  }
  for (let done = 0; done < length; done += 2) {
    const at = isReversed ? end - done - 2 : start + done;
    into.push(numberAt(text, at, at + 2, radix));
  }
  return true;
}

/** Appends the groups that open a stretch of text, and says whether they fill it. If not, a column of text follows. */
export function readGroups(text: string, from: number, to: number, grouping: Grouping, into: ByteList): boolean {
  for (let at = from; ; ) {
    while (at < to && isSeparator(text.charCodeAt(at))) at++;
    if (at >= to) return true;
    if (isZero(text, at) && isX(text, at + 1)) at++;
    if (isX(text, at)) at++;
    const end = endOfDigits(text, at, grouping.radix);
    if ((end < to && !isSeparator(text.charCodeAt(end))) || !readGroup(text, at, end, grouping, into)) return false;
    at = end;
  }
}

/** A dump of words reads as a module in either byte order, and is taken as little-endian. */
export function groupingOf(row: string): Grouping | undefined {
  const giving = (order: string) =>
    groupings.find((grouping) => {
      const bytes = new ByteList();
      readGroups(row, 0, row.length, grouping, bytes);
      return byteOrder(bytes.view()) === order;
    });
  return giving("little") ?? giving("big");
}
