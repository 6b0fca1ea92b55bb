import { ask, startCore } from "./core.ts";
import { Handle } from "./handle.ts";
import { blamingProse } from "./input/prose.ts";
import { recognise } from "./input/recognise.ts";
import type { Input } from "./input.ts";
import { createModule, type Module } from "./module.ts";

/** Opens a binary, assembly, an array, a hex dump, base64 or gzip. Starts the WebAssembly module on first use. */
export async function load(input: Input): Promise<Module> {
  const { kind, bytes, skipped } = await recognise(input);
  const core = await startCore();
  const read = kind === "binary" ? core.readBinary : core.readAssembly;
  try {
    const native = ask(() => read(bytes, bytes.length));
    return createModule(new Handle(core, native), skipped);
  } catch (error) {
    throw blamingProse(error, bytes);
  }
}
