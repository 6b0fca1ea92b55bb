import { replyText } from "./core.ts";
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
  /** Of a storage buffer or a storage texture, as the text declares it. */
  access?: "read" | "write" | "read_write";
  /** Which element it is of an array of resources, each of which has its own binding. */
  element?: number;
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

export interface WgslOptions {
  /** Whether the device has the feature `shader-f16`. If not, as by default, 16-bit floats are computed in `f32`. */
  f16?: boolean;
}

export interface WgslMethods {
  toWgsl(options?: WgslOptions): Wgsl;
}

/** In the order of the core's enumeration, after "none". */
const roles = ["declaration", "hoisted-declaration", "assignment", "use"] as const;
const wordsPerSpan = 5;

function readSpans(words: Uint32Array): WgslSpan[] {
  const spans = new Array<WgslSpan>(words.length / wordsPerSpan);
  for (let index = 0, at = 0; at < words.length; index++, at += wordsPerSpan) {
    const start = words[at] as number;
    const end = words[at + 1] as number;
    const instruction = words[at + 2] as number;
    const role = words[at + 4] as number;
    spans[index] =
      role === 0 ? { start, end, instruction } : { start, end, instruction, id: words[at + 3], role: roles[role - 1] };
  }
  return spans;
}

export function wgslMethods(handle: Handle): WgslMethods {
  return {
    toWgsl(options) {
      const [text, words, codeSize] = handle.call<[Uint8Array, Uint32Array, number]>((core, module) =>
        core.toWgsl(module, options?.f16 === true),
      );
      const spans = readSpans(words);
      const both = replyText(handle.core, text);
      const { unsupported, entryPoints, resources, hostNotes } = JSON.parse(both.slice(codeSize));
      return { code: both.slice(0, codeSize), unsupported, entryPoints, resources, hostNotes, spans };
    },
  };
}
