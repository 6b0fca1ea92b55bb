import { styleText } from "node:util";

type Style = Parameters<typeof styleText>[0];

/** Controls, and the marks that reorder text. A tab or a newline is left to the caller. */
const unsafe = /(?![\t\n])[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** Several lines in which nothing can steer a terminal. */
export const inertLines = (text: string) => text.replace(unsafe, escaped);

/** Text from a module or a file name, on one line. */
export const inert = (text: string) => inertLines(text).replace(/[\t\n]/g, escaped);

/** The escapes that `inertLines` writes are JSON's own, so the value is unchanged. */
export const jsonText = (value: unknown) => `${inertLines(JSON.stringify(value, null, 2))}\n`;

export function paint(style: Style, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  return stream.isTTY && stream.hasColors() ? styleText(style, text) : text;
}

/** Indented rows whose columns line up. The last column is not padded. */
export function table(rows: string[][], indent = "  "): string[] {
  // One very long name should not widen every row.
  const widestColumn = 40;
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries()) {
      widths[column] = Math.max(widths[column] ?? 0, Math.min(cell.length, widestColumn));
    }
  }
  return rows.map((row) => {
    const cells = row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).filter((_, column) => widths[column]);
    return `${indent}${cells.join("  ")}`.trimEnd();
  });
}

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;
