// Tells the forms of input apart by their content, and brings each to a binary or to assembly.
import { SpirvError } from "../error.ts";
import { readArray } from "./arrays.ts";
import { byteOrder, checkIntact } from "./binary.ts";
import { readDump } from "./dumps.ts";
import { binaryAsText, checkNotForeignListing, foreignBinary, foreignText, isBinaryAsText } from "./foreign.ts";
import { checkSize } from "./limit.ts";
import { gunzip, isGzip, readBase64 } from "./packed.ts";
import { fromHeader, strayEnding, withoutColour, withoutSurroundings } from "./surroundings.ts";

interface Form {
  kind: "binary" | "assembly";
  /** Whole words, or UTF-8. */
  bytes: Uint8Array;
}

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

const instructionStart = /^[ \t\u00a0]*(?:%\w+[ \t\u00a0]*=|Op[A-Z]|!\d)/m;

/** Whether the first line that is not a comment is an instruction, and nothing stray follows the last. */
function isBareAssembly(text: string, ending = text): boolean {
  for (const [line] of text.matchAll(/\S.*/g)) {
    const start = withoutColour(line.slice(0, 1000)).trim();
    if (start !== "" && !start.startsWith(";")) return instructionStart.test(start) && !strayEnding(ending);
  }
  return false;
}

/** Gives the bytes that the text spells out, or the assembly in it. */
function readText(text: string): Uint8Array | Form {
  if (isBareAssembly(text)) return assembly(text);
  if (text.trim() === "")
    throw new SpirvError("empty", "The input is empty. Check that the compiler succeeded and wrote its output.");
  if (isBinaryAsText(text)) throw binaryAsText();
  const content = withoutSurroundings(text.replace(/^\ufeff/, ""));
  checkNotForeignListing(content);
  const bytes = readBase64(content) ?? readDump(content) ?? readArray(content);
  if (bytes) return bytes;
  // If it has a mistake, the assembler says what and where.
  if (instructionStart.test(content) || /^; SPIR-V|\bOp(?:Capability|MemoryModel)\b/m.test(content))
    return assembly(fromHeader(content));
  throw foreignText(content);
}

const byteOrderMarks: Record<string, string> = { "255,254": "utf-16le", "254,255": "utf-16be" };

/** The two ends of a listing nearly always say what it is, which saves decoding the rest. */
const endLength = 16_384;

function readTextFile(bytes: Uint8Array): Uint8Array | Form {
  const encoding = byteOrderMarks[bytes.subarray(0, 2).join()] ?? "utf-8";
  const decoder = new TextDecoder(encoding);
  const ownBytes: Form = { kind: "assembly", bytes };
  const decodePart = (start: number, end?: number) => decoder.decode(bytes.subarray(start, end));
  // The file's own bytes keep a string that is not UTF-8 as it is, as spirv-as does.
  if (encoding === "utf-8" && isBareAssembly(decodePart(0, endLength), decodePart(-endLength))) return ownBytes;
  const text = decoder.decode(bytes);
  if (encoding === "utf-8" && isBareAssembly(text)) return ownBytes;
  if (/[\0-\cF]/.test(text.slice(0, 256)) && !isBinaryAsText(text)) throw foreignBinary(bytes);
  return readText(text);
}

export async function recognise(input: unknown): Promise<Form> {
  if (typeof input === "string") checkSize(input.length);
  let found = typeof input === "string" ? readText(input) : bytesOf(input);
  for (let layer = 0; layer < mostLayers; layer++) {
    if ("kind" in found) return found;
    checkSize(found.length);
    if (byteOrder(found)) {
      checkIntact(found);
      return { kind: "binary", bytes: found };
    }
    found = isGzip(found) ? await gunzip(found) : readTextFile(found);
  }
  throw new SpirvError("not-spirv", "This is packed several times over. Unpack it first.");
}
