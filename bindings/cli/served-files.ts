// What the server gives the page for each file of the command line: its bytes, or what its source compiles to.
import { createHash } from "node:crypto";
import { watchFile } from "node:fs";
import { stat } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { load } from "spirv-inspector";
import { lessonText } from "../lesson-file.ts";
import { loadOrRecognise } from "../shader-source.ts";
import { compile } from "./compile/compile.ts";
import { aboutFile } from "./failure.ts";
import { readInput } from "./files.ts";

export interface ServedFile {
  name: string;
  /** Tells the file from others of its name, in this run and the next. It is safe in a URL and in HTML. */
  key: string;
  read(): Promise<Uint8Array>;
  /** Absent if the bytes cannot change. */
  watch?(onChange: () => void): void;
  isCompiled?: boolean;
}

const keyOf = (identity: string | Uint8Array) => createHash("sha256").update(identity).digest("hex").slice(0, 16);

/** By polling, because compilers and editors replace a file, which ends a watch on the old one. */
const watchPath = (path: string, onChange: () => void) =>
  watchFile(path, { interval: 200 }, ({ size }) => size > 0 && onChange());

/** Compiles again whenever the source is saved, or a file that the module's debug information names. */
async function compiled(path: string, flags: string[]): Promise<Pick<ServedFile, "read" | "watch">> {
  const inputs = new Set([resolve(path)]);
  let watchInput: (input: string) => void = () => {};

  async function build() {
    const bytes = await readInput(path);
    const found = await loadOrRecognise(basename(path), bytes);
    const binary = "language" in found ? await compile(path, found, flags) : bytes;
    const module = "language" in found ? await load(binary) : found;
    for (const { name } of module.sources()) {
      if (name === "" || inputs.has(resolve(name))) continue;
      inputs.add(resolve(name));
      watchInput(resolve(name));
    }
    module.dispose();
    return binary;
  }

  let latest = Promise.resolve<Uint8Array>(await build());
  return {
    read: () => latest,
    watch(onChange) {
      function rebuild() {
        latest = aboutFile(path, build);
        latest.then(onChange, onChange);
      }
      watchInput = (input) => watchPath(input, rebuild);
      inputs.forEach(watchInput);
    },
  };
}

/** Fails at once if the file does not load or compile. `flags` go to the compiler. */
export function servedFile(path: string, flags: string[]): Promise<ServedFile> {
  return aboutFile(path, async () => {
    const bytes = await readInput(path);
    const name = path === "-" ? "stdin" : basename(path);
    // A pipe or a device gives its bytes once, so they are kept.
    if (path === "-" || !(await stat(path)).isFile()) {
      (await load(bytes)).dispose();
      return { name, key: keyOf(bytes), read: async () => bytes };
    }
    const key = keyOf(resolve(path));
    const found = lessonText(name, bytes) === undefined ? await loadOrRecognise(name, bytes) : undefined;
    if (found && "language" in found) return { name, key, isCompiled: true, ...(await compiled(path, flags)) };
    found?.dispose();
    return { name, key, read: () => readInput(path), watch: (onChange) => watchPath(path, onChange) };
  });
}
