// Tells the forms of input apart by their content, and brings each to a binary or to assembly.
import { SpirvError } from "../error.ts";
import type { SkippedText } from "../input.ts";
import { readArray } from "./arrays.ts";
import { byteOrder, checkIntact } from "./binary.ts";
import { readDump } from "./dumps.ts";
import { decoderFor } from "./encoding.ts";
import { binaryAsText, checkNotForeignListing, foreignBinary, foreignText, isBinaryAsText } from "./foreign.ts";
import { checkSize } from "./limit.ts";
import { gunzip, isGzip, readBase64 } from "./packed.ts";
import {
  checkHasNewlines,
  endsWithProse,
  hasInstruction,
  hasLostNewlines,
  isInstruction,
  withoutProse,
} from "./prose.ts";
import { skippedAround } from "./skipped.ts";
import { fromHeader, strayEnding, withoutColour, withoutSurroundings } from "./surroundings.ts";

interface Form {
  kind: "binary" | "assembly";
  /** Whole words, or UTF-8. */
  bytes: Uint8Array;
}

/** Collects what each layer of text leaves out. */
type Skipped = SkippedText[];

/** An archive can hold itself. */
const mostLayers = 4;

/** Asks no `instanceof`, which fails for an array from another realm, such as a frame or a Jest test. */
function bytesOf(input: unknown): Uint8Array {
  if (ArrayBuffer.isView(input)) return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  const type = Object.prototype.toString.call(input).slice("[object ".length, -1);
  if (type.endsWith("ArrayBuffer")) return new Uint8Array(input as ArrayBuffer);
  throw new SpirvError(
    "bad-argument",
    `The input must be a Uint8Array, Uint32Array, ArrayBuffer or string, not ${type}.`,
  );
}

function assembly(text: string): Form {
  const bytes = new TextEncoder().encode(text);
  checkSize(bytes.length);
  return { kind: "assembly", bytes };
}

/** The two ends of a listing nearly always say what it is, which saves decoding the rest. */
const endLength = 16_384;

/** Whether the first line that is not a comment is an instruction, and nothing stray follows the last. */
function isBareAssembly(text: string, ending = text): boolean {
  for (const { 0: line, index } of text.matchAll(/\S.*/g)) {
    const start = withoutColour(line.slice(0, 1000)).trim();
    if (start !== "" && !start.startsWith(";")) {
      const last = withoutColour(ending.slice(-endLength));
      // If the newlines were lost, a comment would swallow the rest.
      const isWhole = text.includes("\n", index) || (text === ending && !hasLostNewlines(line));
      return isInstruction(start) && isWhole && !strayEnding(last) && !endsWithProse(last);
    }
  }
  return false;
}

/** Gives the bytes that the text spells out, or the assembly in it. */
function readText(text: string, skipped: Skipped): Uint8Array | Form {
  if (isBareAssembly(text)) return assembly(text);
  if (text.trim() === "")
    throw new SpirvError("empty", "The input is empty. Check that the compiler succeeded and wrote its output.");
  if (isBinaryAsText(text)) throw binaryAsText();
  const content = withoutSurroundings(text.replace(/^\ufeff/, ""));
  checkNotForeignListing(content);
  const bytes = readBase64(content) ?? readDump(content) ?? readArray(content);
  if (bytes) {
    skipped.push(...skippedAround(content, text));
    return bytes;
  }
  // If it has a mistake, the assembler says what and where.
  if (!hasInstruction(content) && !/^; SPIR-V|\bOp(?:Capability|MemoryModel)\b/m.test(content))
    throw foreignText(content);
  const listing = withoutProse(fromHeader(content));
  checkHasNewlines(listing);
  skipped.push(...skippedAround(listing, text));
  return assembly(listing);
}

function readTextFile(bytes: Uint8Array, skipped: Skipped): Uint8Array | Form {
  const decoder = decoderFor(bytes);
  const { encoding } = decoder;
  const ownBytes: Form = { kind: "assembly", bytes };
  const decodePart = (start: number, end?: number) => decoder.decode(bytes.subarray(start, end));
  // The file's own bytes keep a string that is not UTF-8 as it is, as spirv-as does.
  if (encoding === "utf-8" && isBareAssembly(decodePart(0, endLength), decodePart(-endLength))) return ownBytes;
  const text = decoder.decode(bytes);
  if (encoding === "utf-8" && isBareAssembly(text)) return ownBytes;
  if (/[\0-\cF]/.test(text.slice(0, 256)) && !isBinaryAsText(text)) throw foreignBinary(bytes);
  return readText(text, skipped);
}

export async function recognise(input: unknown): Promise<Form & { skipped: Skipped }> {
  const skipped: Skipped = [];
  if (typeof input === "string") checkSize(input.length);
  let found = typeof input === "string" ? readText(input, skipped) : bytesOf(input);
  for (let layer = 0; layer < mostLayers; layer++) {
    if ("kind" in found) return { ...found, skipped };
    checkSize(found.length);
    if (byteOrder(found)) {
      checkIntact(found);
      return { kind: "binary", bytes: found, skipped };
    }
    found = isGzip(found) ? await gunzip(found) : readTextFile(found, skipped);
  }
  throw new SpirvError("not-spirv", "This is packed several times over. Unpack it first.");
}
