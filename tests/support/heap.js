import { init } from "spirv-inspector";

/** Starts the core, which nothing may have done yet, and gives a function that tells the size of its memory. */
export async function startAndWatchHeap() {
  const { instantiate } = WebAssembly;
  let memory;
  WebAssembly.instantiate = async (...parameters) => {
    const started = await instantiate(...parameters);
    memory = Object.values(started.instance.exports).find((exported) => exported instanceof WebAssembly.Memory);
    return started;
  };
  await init();
  WebAssembly.instantiate = instantiate;
  return () => memory.buffer.byteLength;
}
