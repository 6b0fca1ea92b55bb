import type { Handle } from "./handle.ts";

export interface TextMethods {
  /** The text that `spirv-dis` prints, or `spirv-dis --raw-id`. */
  disassemble(options?: { rawIds?: boolean }): string;
}

export function textMethods(handle: Handle): TextMethods {
  return {
    disassemble: (options) => handle.text((core, module) => core.disassemble(module, options?.rawIds ?? false)),
  };
}
