import type { Handle } from "./handle.ts";

export interface WgslSpan {
  /** Offsets into `code`, as `String.prototype.slice` counts them. Spans nest. */
  start: number;
  end: number;
  instruction: number;
  /** The value that a name in the text stands for, and what the text does with it. */
  id?: number;
  role?: "declaration" | "hoisted-declaration" | "assignment" | "use";
}

export interface WgslResource {
  /** The SPIR-V variable. A combined image sampler has two entries. */
  id: number;
  name: string;
  kind: "uniform" | "storage" | "push-constants" | "texture" | "storage-texture" | "sampler";
  group: number;
  binding: number;
}

export interface Wgsl {
  /** A complete WGSL program exactly when `unsupported` is empty. */
  code: string;
  unsupported: { instruction: number; reason: string }[];
  entryPoints: { name: string; wgslName: string; stage: "vertex" | "fragment" | "compute" }[];
  resources: WgslResource[];
  /** What the host must do or know for the program to behave as the module does. */
  hostNotes: { code: string; message: string }[];
  spans: WgslSpan[];
}

export interface WgslMethods {
  toWgsl(): Wgsl;
}

/** @internal */
export function wgslMethods(handle: Handle): WgslMethods {
  return { toWgsl: () => handle.json((core, module) => core.toWgsl(module)) };
}
