import { createReadStream } from "node:fs";
import { stat, writeFile } from "node:fs/promises";
import { load, type Module } from "spirv-inspector";
import { aboutFile, wrongCall } from "./failure.ts";

/** Reading stops just past the library's limit, which is enough for `load` to refuse the input. */
const mostBytesRead = 64 * 2 ** 20 + 1;

export async function readInput(file: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of file === "-" ? process.stdin : createReadStream(file, { highWaterMark: 2 ** 20 })) {
    chunks.push(chunk);
    size += chunk.length;
    if (size >= mostBytesRead) break;
  }
  return Buffer.concat(chunks);
}

export function withModule<T>(file: string, use: (module: Module) => T | Promise<T>): Promise<T> {
  return aboutFile(file, async () => {
    const module = await load(await readInput(file));
    try {
      return await use(module);
    } finally {
      module.dispose();
    }
  });
}

/** Replaces a file whole or not at all. */
export async function writeOutput(file: string, content: string | Uint8Array): Promise<void> {
  if (file === "-") {
    if (typeof content !== "string" && process.stdout.isTTY) {
      throw wrongCall("A binary module would garble the terminal. Redirect it, or name a file with -o.");
    }
    process.stdout.write(content);
    return;
  }
  await aboutFile(file, async () => {
    const existing = await stat(file).catch(() => undefined);
    // Renaming onto a device or a pipe would replace it with a plain file.
    if (existing && !existing.isFile()) return writeFile(file, content);
    const { default: writeFileAtomic } = await import("write-file-atomic");
    await writeFileAtomic(file, Buffer.from(content));
  });
}
