import type { Diagnostic } from "./diagnostics.ts";

export interface SpirvErrorDetails {
  line?: number;
  column?: number;
  wordOffset?: number;
  ids?: number[];
  diagnostics?: Diagnostic[];
  language?: string;
}

/** Every refusal. A module that is merely invalid loads, and has diagnostics. */
export class SpirvError extends Error {
  override name = "SpirvError";
  /** Stable, unlike the message. */
  code: string;
  /** In text input, counted from 1. */
  declare line?: number;
  declare column?: number;
  /** In binary input. */
  declare wordOffset?: number;
  /** The ids that the message is about. */
  declare ids?: number[];
  /** The errors for which `run` refused a module. */
  declare diagnostics?: Diagnostic[];
  /** With the code `shader-source`: `GLSL`, `HLSL`, `WGSL` or `OpenCL C`. */
  declare language?: string;

  constructor(code: string, message: string, details: SpirvErrorDetails = {}) {
    super(message);
    this.code = code;
    Object.assign(this, details);
  }
}
