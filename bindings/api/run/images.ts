// Makes the texels of an image and its mip levels, and the state of a sampler, from what a caller says of them.
import { choice } from "../arguments.ts";
import type { Invocation, RunImageType, RunValue } from "./types.ts";
import { badInput, described, type Fields, rawBytes } from "./write.ts";

type Texels = Float32Array | Int32Array | Uint32Array;
const texelArrays = { float: Float32Array, int: Int32Array, uint: Uint32Array };

export const defaultSampler = { filter: "linear", mipFilter: "linear", addressing: "repeat", compare: "less-equal" };
export const imageFields = ["width", "height", "depth", "layers", "levels", "samples", "fill", "texels"];

export function samplerNumbers(name: string, fields: Fields): number[] {
  const pick = (field: string, choices: string[]) => choice(fields[field] as string, choices, `${field} of ${name}`);
  return [
    pick("filter", ["nearest", "linear"]),
    pick("mipFilter", ["nearest", "linear"]),
    pick("addressing", ["repeat", "mirror", "clamp", "border"]),
    pick("compare", ["never", "less", "equal", "less-equal", "greater", "not-equal", "greater-equal", "always"]),
  ];
}

/** Large enough that each invocation has a texel of its own. */
export function defaultImage({ dim, arrayed, multisampled }: RunImageType, extent: Invocation): Fields {
  const isSolid = dim === "3D" || dim === "Cube" || arrayed;
  const [width, height, depth] = extent.map((size) =>
    Math.min(Math.max(size, isSolid ? 16 : 64), isSolid ? 64 : 1024),
  ) as Invocation;
  return {
    width: dim === "Cube" ? Math.max(width, height) : width,
    ...(dim !== "1D" && dim !== "Buffer" && dim !== "Cube" && { height }),
    ...(dim === "3D" && { depth }),
    ...(arrayed && { layers: 4 }),
    ...(multisampled && { samples: 4 }),
    fill: "checker",
  };
}

export interface ImageShape {
  /** Width, height, depth, layers with each face of a cube counted, levels and samples. */
  numbers: [number, number, number, number, number, number];
  /** In all levels. */
  texelCount: number;
}

const levelSize = ({ numbers }: Pick<ImageShape, "numbers">, level: number) =>
  numbers.slice(0, 3).map((size) => Math.max(size >> level, 1)) as Invocation;
const levelTexels = (shape: Pick<ImageShape, "numbers">, level: number) =>
  levelSize(shape, level).reduce((count, size) => count * size, shape.numbers[3]);

export function imageShape(name: string, image: RunImageType, fields: Fields): ImageShape {
  const count = (field: string, fallback = 1, most = 2 ** 24) => {
    const value = fields[field] ?? fallback;
    if (typeof value === "number" && Number.isInteger(value) && value >= 1 && value <= most) return value;
    throw badInput(`${name}.${field}`, `must be a whole number from 1 to ${most}, not ${described(value)}`);
  };
  const isCube = image.dim === "Cube";
  const size: Invocation = [count("width"), isCube ? count("width") : count("height"), count("depth")];
  const allLevels = 32 - Math.clz32(Math.max(...size));
  const hasLevels = !image.storage && !image.multisampled && ["1D", "2D", "3D", "Cube"].includes(image.dim);
  const levels = count("levels", hasLevels ? allLevels : 1, allLevels);
  const numbers: ImageShape["numbers"] = [...size, count("layers") * (isCube ? 6 : 1), levels, count("samples", 1, 64)];
  let texelCount = 0;
  for (let level = 0; level < levels; level++) texelCount += levelTexels({ numbers }, level);
  return { numbers, texelCount };
}

function paint(name: string, texels: Texels, shape: ImageShape, isFloat: boolean, fill: RunValue | undefined): void {
  const [width, height] = shape.numbers;
  const colour = fill === "zeros" ? 0 : fill === "ones" ? 1 : fill;
  if (typeof colour === "number") return void texels.fill(colour);
  if (Array.isArray(colour) && colour.length === 4 && colour.every((part) => typeof part === "number")) {
    for (let at = 0; at < texels.length; at++) texels[at] = colour[at % 4] as number;
    return;
  }
  if (colour !== "checker" && colour !== "gradient") {
    throw badInput(
      `${name}.fill`,
      `must be "checker", "gradient", "zeros", "ones", a number or four numbers, not ${described(fill)}`,
    );
  }
  const most = isFloat ? 1 : 15;
  for (let at = 0, row = 0; at < texels.length; row++) {
    const v = ((row % height) + 0.5) / height;
    const blue = 0.75 - (Math.floor(row / height) % 6) * 0.125;
    for (let x = 0; x < width; x++, at += 4) {
      const u = (x + 0.5) / width;
      const shade = most * (colour === "checker" && ((u * 8) ^ (v * 8)) & 1 ? 0.5 : 1);
      texels[at] = shade * (0.25 + 0.75 * u);
      texels[at + 1] = shade * (0.25 + 0.75 * v);
      texels[at + 2] = shade * blue;
      texels[at + 3] = 1;
    }
  }
}

/** Bytes are 8-bit RGBA, and any other list has four numbers for each texel. */
function copyTexels(name: string, texels: Texels, isFloat: boolean, given: RunValue): void {
  const isList =
    Array.isArray(given) || (ArrayBuffer.isView(given) && "length" in given && given.length !== given.byteLength);
  const numbers = isList
    ? ((Array.isArray(given) ? given.flat() : given) as ArrayLike<unknown>)
    : rawBytes(name, given);
  if (numbers?.length !== texels.length) {
    throw badInput(
      `${name}.texels`,
      `must have ${texels.length} numbers, four for each texel, not ${numbers?.length ?? described(given)}`,
    );
  }
  const most = isFloat && !isList ? 255 : 1;
  for (let at = 0; at < texels.length; at++) {
    if (typeof numbers[at] !== "number")
      throw badInput(`${name}.texels`, `must be numbers, not ${described(numbers[at])}`);
    texels[at] = (numbers[at] as number) / most;
  }
}

/** Each texel of a level is the mean of those that it covers in the level above. */
function addLevel(shape: ImageShape, level: number, above: Texels, texels: Texels): void {
  const [width, height, depth] = levelSize(shape, level);
  const [wide, high, deep] = levelSize(shape, level - 1);
  const offsets = [0];
  for (const [size, step] of [
    [wide, 4],
    [high, 4 * wide],
    [deep, 4 * wide * high],
  ] as const) {
    if (size > 1) offsets.push(...offsets.map((offset) => offset + step));
  }
  for (let at = 0, row = 0; row < height * depth * shape.numbers[3]; row++) {
    const slice = Math.floor(row / height);
    const start = ((Math.floor(slice / depth) * deep + (slice % depth) * 2) * high + (row % height) * 2) * wide * 4;
    for (let word = 0; word < width * 4; word++, at++) {
      let sum = 0;
      for (const offset of offsets) sum += above[start + (word >> 2) * 8 + (word & 3) + offset] as number;
      texels[at] = sum / offsets.length;
    }
  }
}

export function writeImage(
  name: string,
  image: RunImageType,
  shape: ImageShape,
  fields: Fields,
  bytes: Uint8Array,
): void {
  const all = new texelArrays[image.texel](bytes.buffer as ArrayBuffer, bytes.byteOffset, bytes.length / 4);
  let end = levelTexels(shape, 0) * 4;
  let above = all.subarray(0, end);
  if (fields.texels === undefined) paint(name, above, shape, image.texel === "float", fields.fill);
  else copyTexels(name, above, image.texel === "float", fields.texels);
  for (let level = 1; level < shape.numbers[4]; level++) {
    const texels = all.subarray(end, end + levelTexels(shape, level) * 4);
    addLevel(shape, level, above, texels);
    end += texels.length;
    above = texels;
  }
}
