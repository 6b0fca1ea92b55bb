/** The line, counted from 1, that holds a position in a text. */
export function lineAt(text: string, position: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < position; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

/** A stretch of a text, after as many empty lines as came before it, so that errors keep their line numbers. */
export const excerpt = (text: string, start: number, end?: number) =>
  "\n".repeat(lineAt(text, start) - 1) + text.slice(start, end);

/** A piece of the input as a message quotes it: short, and with nothing that a terminal would obey. */
export const quoted = (piece: string) => `"${piece.trim().slice(0, 40).replace(/\p{C}/gu, "?")}"`;
