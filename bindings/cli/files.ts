import { createReadStream } from "node:fs";
import { load, type Module } from "spirv-inspector";
import { aboutFile, displayName } from "./failure.ts";
import { write } from "./output.ts";
import { inert } from "./terminal.ts";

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
    for (const { line, message } of module.skipped) {
      write(`${inert(displayName(file))}:${line}: note: ${inert(message)}\n`, process.stderr);
    }
    try {
      return await use(module);
    } finally {
      module.dispose();
    }
  });
}
