import type { Handle as NativeHandle } from "../../build/wasm/spirv-inspector.js";
import { ask, type Core, replyText } from "./core.ts";
import { SpirvError } from "./error.ts";

type Call<T> = (core: Core, module: NativeHandle) => T;

/** Frees the memory of a module that was dropped without `dispose`. */
const forgotten = new FinalizationRegistry<NativeHandle>((native) => native.delete());

/** Owns the core's side of one module, and turns its replies into plain data. */
export class Handle {
  readonly core: Core;
  #native: NativeHandle | undefined;

  constructor(core: Core, native: NativeHandle) {
    this.core = core;
    this.#native = native;
    forgotten.register(this, native, this);
  }

  /** For a number, a `JsonList` or a new native handle. */
  call<T>(call: Call<T>): T {
    const native = this.#native;
    if (!native) throw new SpirvError("disposed", "This module has been disposed of. Load it again to use it.");
    return ask(() => call(this.core, native));
  }

  text(call: Call<Uint8Array>): string {
    return replyText(this.core, this.call(call));
  }

  json<T>(call: Call<Uint8Array>): T {
    return JSON.parse(this.text(call));
  }

  /** `read` must keep no reference to the words, which are a view of the core's heap. */
  words<T>(call: Call<Uint32Array>, read: (words: Uint32Array) => T): T {
    const result = read(this.call(call));
    this.core.releaseReply();
    return result;
  }

  dispose(): void {
    forgotten.unregister(this);
    this.#native?.delete();
    this.#native = undefined;
  }
}
