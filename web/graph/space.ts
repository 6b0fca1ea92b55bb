import { type Box, overlap } from "./geometry.ts";

/** The boxes that are taken on a plane. They are kept by cell, so that a question looks only at its neighbours. */
export class Space<Taken extends Box> {
  readonly #cells = new Map<number, Taken[]>();

  constructor(private readonly cellSize: number) {}

  take(box: Taken): void {
    for (const key of this.#keysOf(box)) this.#cells.get(key)?.push(box) ?? this.#cells.set(key, [box]);
  }

  isFree(box: Box, except?: Taken): boolean {
    const isInTheWay = (other: Taken) => other !== except && overlap(box, other);
    return !this.#keysOf(box).some((key) => this.#cells.get(key)?.some(isInTheWay));
  }

  #keysOf({ x, y, width, height }: Box): number[] {
    const cell = (at: number) => Math.floor(at / this.cellSize);
    const keys: number[] = [];
    for (let column = cell(x); column <= cell(x + width); column++) {
      for (let row = cell(y); row <= cell(y + height); row++) keys.push(column * 2 ** 24 + row);
    }
    return keys;
  }
}
