import { SpirvError } from "../error.ts";

const magicNumber = 0x07230203;
const headerBytes = 20;
const [lineFeed, carriageReturn] = [0x0a, 0x0d];

const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** The byte order in which the bytes start with the magic number, if they do. */
export function byteOrder(bytes: Uint8Array): "little" | "big" | undefined {
  if (bytes.length < 4) return undefined;
  if (viewOf(bytes).getUint32(0, true) === magicNumber) return "little";
  return viewOf(bytes).getUint32(0) === magicNumber ? "big" : undefined;
}

/** Whether the instructions' word counts lead exactly to the end. */
function isWhole(bytes: Uint8Array): boolean {
  const [view, isLittle] = [viewOf(bytes), byteOrder(bytes) === "little"];
  let at = headerBytes;
  for (let words = 1; words > 0 && at + 4 <= bytes.length; at += 4 * words) words = view.getUint32(at, isLittle) >>> 16;
  return at === bytes.length;
}

function hasExpandedNewlines(bytes: Uint8Array): boolean {
  for (let at = bytes.indexOf(lineFeed); at >= 0; at = bytes.indexOf(lineFeed, at + 1)) {
    if (bytes[at - 1] !== carriageReturn) return false;
  }
  return !isWhole(bytes) && isWhole(bytes.filter((_, at) => bytes[at + 1] !== lineFeed));
}

/** Bytes that are not UTF-8 become U+FFFD when read as text. Nearly every module has one, in its last `OpReturn`. */
function hasReplacementCharacters(bytes: Uint8Array): boolean {
  const end = bytes.subarray(-64);
  const isReplacement = (byte: number, at: number) => byte === 0xef && end[at + 1] === 0xbf && end[at + 2] === 0xbd;
  return end.includes(0xef) && end.some(isReplacement) && !isWhole(bytes);
}

const hasSpacesForZeros = (bytes: Uint8Array) =>
  bytes.length >= headerBytes && !bytes.includes(0) && bytes[16] === 0x20;

export const damaged = (cause: string, remedy: string) =>
  new SpirvError("damaged", `This SPIR-V binary is damaged: ${cause}. ${remedy}.`);

/** Refuses a binary whose words cannot be trusted. One that is only cut short or invalid loads, and has diagnostics. */
export function checkIntact(bytes: Uint8Array): void {
  if (hasSpacesForZeros(bytes)) {
    throw damaged("a text editor has turned its zero bytes into spaces", "Use the compiler's own output file");
  }
  if (hasExpandedNewlines(bytes)) {
    throw damaged(
      "it was written or copied in text mode, which turned each newline byte (LF, 0x0a) into CR LF",
      'Write it again in binary mode ("wb" or std::ios::binary), and mark *.spv as binary in .gitattributes',
    );
  }
  if (hasReplacementCharacters(bytes)) {
    throw damaged("it was read as UTF-8 text, which replaced some of its bytes", "Copy the original again as bytes");
  }
  const spare = bytes.length % 4;
  if (spare === 0) return;
  if (bytes.at(-1) === lineFeed && isWhole(bytes.subarray(0, -spare))) {
    throw damaged("a newline was added after its last word", "Write it again in binary mode, with nothing after it");
  }
  throw new SpirvError(
    "truncated",
    `The module is truncated: its ${bytes.length} bytes are not a multiple of 4, so it ends in the middle of a word. ` +
      "Copy it again, or check that its writer flushes the file and gives the size in bytes.",
    { wordOffset: Math.floor(bytes.length / 4) },
  );
}
