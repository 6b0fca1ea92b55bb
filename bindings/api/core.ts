import createCore, { type MainModule } from "../../build/wasm/spirv-inspector.js";
import { SpirvError, type SpirvErrorDetails } from "./error.ts";

export type Core = MainModule;

type WasmSource = URL | string | BufferSource;
type Download = (url: URL | string) => Promise<BufferSource>;

let starting: Promise<Core> | undefined;
let wasmSource: WasmSource | undefined;
let readFile: Download | undefined;

/** Node has no `fetch` for files, so its entry point supplies the reading. */
export function readWasmWith(reader: Download): void {
  readFile = reader;
}

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

/** The core's `JsonList` calls this with each piece. */
function appendJson(elements: unknown[], piece: Uint8Array): void {
  for (const element of JSON.parse(utf8.decode(piece))) elements.push(element);
}

async function start(wasm: WasmSource | undefined): Promise<Core> {
  // Emscripten would print a failure to start as well as throw it.
  const settings = { appendJson, printErr: () => {} };
  if (wasm !== undefined && typeof wasm !== "string" && !("href" in wasm)) {
    return createCore({ wasmBinary: wasm, ...settings });
  }
  if (readFile) return createCore({ wasmBinary: await readFile(wasm ?? ""), ...settings });
  return createCore({ locateFile: wasm === undefined ? undefined : () => String(wasm), ...settings });
}

/** The running core. A start that failed is tried again by the next call. */
export function startCore(): Promise<Core> {
  starting ??= start(wasmSource).catch((cause) => {
    starting = undefined;
    const message = `spirv-inspector.wasm did not load; say where it is with init(). ${cause}`;
    throw Object.assign(new SpirvError("wasm-unavailable", message), { cause });
  });
  return starting;
}

/** Optional, and only before the first `load`: says where the .wasm file is, or gives its bytes. */
export async function init(wasm?: URL | string | BufferSource): Promise<void> {
  if (!starting) wasmSource = wasm;
  await startCore();
}

interface Refusal {
  refusal: SpirvErrorDetails & { code: string; message: string };
}

/** Gives what the core returned, or throws it if it is a refusal. */
function accepted<T>(returned: T | Refusal): T {
  const refusal = (returned as Partial<Refusal> | undefined)?.refusal;
  if (!refusal) return returned as T;
  const { code, message, ...details } = refusal;
  throw new SpirvError(code, message, details);
}

/** Calls into the core, and throws its refusal. */
export function ask<T>(call: () => T | Refusal): T {
  try {
    return accepted(call());
  } catch (cause) {
    if (!(cause instanceof WebAssembly.RuntimeError)) throw cause;
    // What the call had allocated is lost, so later modules get a new instance. Those already loaded keep this one.
    starting = undefined;
    const error = cause.message.startsWith("Aborted")
      ? new SpirvError(
          "out-of-memory",
          "WebAssembly ran out of memory. Dispose of other modules, and load this one again.",
        )
      : new SpirvError("internal", `spirv-inspector failed, which is a bug: ${cause.message}`);
    throw Object.assign(error, { cause });
  }
}

/** Decodes a text reply, and lets the core free it. */
export function replyText(core: Core, returned: Uint8Array | Refusal): string {
  const text = utf8.decode(accepted(returned));
  core.releaseReply();
  return text;
}
