import { SpirvError } from "../error.ts";
import { checkSize } from "./limit.ts";

export const isGzip = (bytes: Uint8Array) => bytes[0] === 0x1f && bytes[1] === 0x8b;

export async function gunzip(bytes: Uint8Array): Promise<Uint8Array> {
  const reader = new Blob([bytes.slice()]).stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const next = () =>
    reader.read().catch(() => {
      throw new SpirvError("damaged", "This gzip file is truncated or corrupt. Copy it again; gunzip -t checks it.");
    });
  const chunks = [];
  let size = 0;
  for (let chunk = await next(); !chunk.done; chunk = await next()) {
    size += chunk.value.length;
    checkSize(size);
    chunks.push(chunk.value);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

/** The magic number in each byte order, or gzip's, perhaps in quotes or in a data URL. */
const base64Start = /^\s*["']?(?:data:[^,\s]*;base64,)?(?=AwIjB|ByMCA|H4sI)/;

export function readBase64(text: string): Uint8Array | undefined {
  const start = base64Start.exec(text);
  if (!start) return undefined;
  const digits = text.slice(start[0].length).trimEnd().replace(/["']$/, "");
  let characters: string;
  try {
    // `atob` passes over plain white space itself.
    characters = atob(
      digits
        .replace(/[^\S\n\r ]+/g, "")
        .replaceAll("-", "+")
        .replaceAll("_", "/"),
    );
  } catch {
    throw new SpirvError(
      "damaged",
      "This base64 is cut short, or has other text in it. Copy it again, alone and whole.",
    );
  }
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return bytes;
}
