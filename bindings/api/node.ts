import { readFile } from "node:fs/promises";
import { readWasmWith } from "./core.ts";

readWasmWith(async (location) => {
  const text = String(location) || new URL("spirv-inspector.wasm", import.meta.url).href;
  if (/^https?:/.test(text)) return (await fetch(text)).arrayBuffer();
  return readFile(text.startsWith("file:") ? new URL(text) : text);
});

export * from "./index.ts";
