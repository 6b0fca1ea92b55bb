import { readScalar } from "./scalars.ts";
import type { RunOutput, RunType } from "./types.ts";

/** The first elements of an array of colours as 8-bit RGBA, if they are numbers or vectors. Floats go from 0 to 1. */
export function pictureOf(
  type: RunType,
  bytes: Uint8Array,
  width: number,
  height: number,
  covered?: Uint8Array,
): RunOutput["picture"] {
  if (type.kind !== "array") return undefined;
  const { element, stride } = type;
  const [scalar, count] = element.kind === "vector" ? [element.element, Math.min(element.count, 4)] : [element, 1];
  if (!("width" in scalar)) return undefined;
  const scale = scalar.kind === "float" ? 255 : 1;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const pixels = new Uint8ClampedArray(width * height * 4);
  for (let pixel = 0; pixel < width * height; pixel++) {
    if (covered?.[pixel] === 0) continue;
    pixels[pixel * 4 + 3] = 255;
    for (let part = 0; part < count; part++) {
      pixels[pixel * 4 + part] = Number(readScalar(scalar, view, pixel * stride + part * scalar.size)) * scale;
    }
  }
  return { width, height, pixels };
}
