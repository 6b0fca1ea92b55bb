import createCore, { type MainModule } from "../../build/wasm/spirv-inspector.js";
import { SpirvError, type SpirvErrorDetails } from "./error.ts";

export type Core = MainModule;

type Download = (url: URL | string) => Promise<BufferSource>;

let starting: Promise<Core> | undefined;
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

async function start(wasm: URL | string | BufferSource | undefined): Promise<Core> {
  // Emscripten would print a failure to start as well as throw it.
  const settings = { appendJson, printErr: () => {} };
  if (wasm !== undefined && typeof wasm !== "string" && !("href" in wasm)) {
    return createCore({ wasmBinary: wasm, ...settings });
  }
  if (readFile) return createCore({ wasmBinary: await readFile(wasm ?? ""), ...settings });
  return createCore({ locateFile: wasm === undefined ? undefined : () => String(wasm), ...settings });
}

/** The running core. A start that failed is tried again by the next call. */
export function startCore(wasm?: URL | string | BufferSource): Promise<Core> {
  starting ??= start(wasm).catch((cause) => {
    starting = undefined;
    const message = `spirv-inspector.wasm did not load; say where it is with init(). ${cause}`;
    throw Object.assign(new SpirvError("wasm-unavailable", message), { cause });
  });
  return starting;
}

/** Optional, and only before the first `load`: says where the .wasm file is, or gives its bytes. */
export async function init(wasm?: URL | string | BufferSource): Promise<void> {
  await startCore(wasm);
}

interface Refusal {
  refusal: SpirvErrorDetails & { code: string; message: string };
}

/** Gives what the core returned, or throws it if it is a refusal. */
export function accepted<T>(returned: T | Refusal): T {
  const refusal = (returned as Partial<Refusal> | undefined)?.refusal;
  if (!refusal) return returned as T;
  const { code, message, ...details } = refusal;
  throw new SpirvError(code, message, details);
}

/** Decodes a text reply, and lets the core free it. */
export function replyText(core: Core, returned: Uint8Array | Refusal): string {
  const text = utf8.decode(accepted(returned));
  core.releaseReply();
  return text;
}
