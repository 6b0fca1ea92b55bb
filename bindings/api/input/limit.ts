import { SpirvError } from "../error.ts";

const mostBytes = 64 * 2 ** 20;

export function checkSize(bytes: number): void {
  if (bytes > mostBytes) throw new SpirvError("too-large", "The input is larger than the limit of 64 MiB.");
}
