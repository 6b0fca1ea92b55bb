// Reads the JSON of `--input` and `--expect`, with the files that it names.
import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { PNG as Png } from "pngjs";
import { aboutFile, displayName, Failure, failureOf } from "../failure.ts";
import { readInput } from "../files.ts";

export type Json = Record<string, unknown>;

export const isObject = (value: unknown): value is Json =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !ArrayBuffer.isView(value);

function bytesIn(file: string): Buffer {
  try {
    return readFileSync(file);
  } catch (error) {
    throw failureOf(file, error);
  }
}

function pictureIn(file: string, PNG: typeof Png) {
  const bytes = bytesIn(file);
  try {
    const { width, height, data } = PNG.sync.read(bytes);
    return { width, height, texels: data };
  } catch (error) {
    throw new Failure(file, `This is not a whole PNG file: ${(error as Error).message}`);
  }
}

/** `{ "$file": NAME }` becomes bytes, and `{ "$png": NAME }` an image's size and texels. */
export async function readJson(file: string): Promise<Json> {
  const text = new TextDecoder().decode(await aboutFile(file, () => readInput(file)));
  const { PNG } = await import("pngjs");
  const beside = (name: string) => resolve(dirname(file), name);
  function revive(_: string, value: unknown) {
    if (!isObject(value)) return value;
    if (typeof value.$file === "string") return bytesIn(beside(value.$file));
    const { $png, ...rest } = value;
    return typeof $png === "string" ? { ...rest, ...pictureIn(beside($png), PNG) } : value;
  }
  let json: unknown;
  try {
    json = JSON.parse(text, revive);
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw new Failure(displayName(file), `This is not JSON: ${(error as Error).message}`);
  }
  if (!isObject(json)) throw new Failure(displayName(file), "This must be one JSON object.");
  return json;
}
