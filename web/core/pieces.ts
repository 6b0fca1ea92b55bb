// A message is decoded in one task, and 100,000 objects would freeze the page. So long arrays, whether a result or one
// of its fields, cross from the worker in pieces.

const pieceLength = 4000;

export interface Piece {
  /** Absent when the result itself is the array. */
  field?: string;
  items: unknown[];
}

/** Cuts the long arrays in `result` short, and returns what was cut off. */
export function cutPieces(result: unknown): Piece[] {
  const cut = (array: unknown, field?: string): Piece[] => {
    const pieces: Piece[] = [];
    while (Array.isArray(array) && array.length > pieceLength) {
      pieces.unshift({ field, items: array.splice(-pieceLength) });
    }
    return pieces;
  };
  if (Array.isArray(result)) return cut(result);
  if (typeof result !== "object" || result === null || ArrayBuffer.isView(result)) return [];
  return Object.entries(result).flatMap(([field, value]) => cut(value, field));
}

export function appendPiece(result: unknown, { field, items }: Piece): void {
  const array = field === undefined ? result : (result as Record<string, unknown>)[field];
  (array as unknown[]).push(...items);
}
