/** Bytes that are appended one at a time. An array of numbers would take eight times the memory. */
export class ByteList {
  length = 0;
  #bytes = new Uint8Array(256);

  push(byte: number): void {
    if (this.length === this.#bytes.length) {
      const larger = new Uint8Array(2 * this.length);
      larger.set(this.#bytes);
      this.#bytes = larger;
    }
    this.#bytes[this.length++] = byte;
  }

  pushLittleEndian(value: number, size: number): void {
    for (let byte = 0; byte < size; byte++) this.push(value >>> (8 * byte));
  }

  /** The byte that stands `distance` before the end. */
  back(distance: number): number {
    return this.#bytes[this.length - distance] ?? 0;
  }

  view(): Uint8Array {
    return this.#bytes.subarray(0, this.length);
  }
}
