import { wholeNumber } from "./arguments.ts";
import { replyText } from "./core.ts";
import type { Value } from "./functions.ts";
import type { Handle } from "./handle.ts";
import { byGroup, type GroupedEntry, type WgslBindGroupLayout } from "./wgsl-layouts.ts";
import { packOptions, type WgslOptions } from "./wgsl-options.ts";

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

/** One cause for which the text is no complete program. */
export interface WgslUnsupported {
  /** The first of `instructions`. */
  instruction: number;
  reason: string;
  /** All that it stops, in module order, and how many they are. */
  instructions: number[];
  count: number;
  /** Where the first of them came from, if the module says, and the lines of all that are in that file. */
  source?: { file: string; line: number; lines: number[] };
}

export interface WgslEntryPoint {
  name: string;
  wgslName: string;
  stage: "vertex" | "fragment" | "compute";
  /** Set only if those of the module do not suit it, because another entry point has something else at a binding. */
  bindGroupLayouts?: WgslBindGroupLayout[];
}

export interface WgslConstant {
  id: number;
  specId: number;
  /** In WGSL. */
  type: string;
  /** The one that `specialization` gave it, or else its default. */
  value: number | boolean;
  /** What sets it in a pipeline's `constants`. One that is fixed has none. */
  key?: string;
}

export interface Wgsl {
  /** A complete WGSL program exactly when `unsupported` is empty. */
  code: string;
  unsupported: WgslUnsupported[];
  entryPoints: WgslEntryPoint[];
  resources: WgslResource[];
  /** By group, for `device.createBindGroupLayout`. */
  bindGroupLayouts: WgslBindGroupLayout[];
  /** The optional features that the text needs, whether or not the options named them. */
  features: string[];
  /** What the option `specialization` can fix. */
  specializationConstants: WgslConstant[];
  /** The storage images that need the option `imageFormats`, each with the formats that suit it. */
  openFormats: { id: number; formats: string[] }[];
  /** What the host must do or know for the program to behave as the module does. */
  hostNotes: { code: string; message: string }[];
  spans: WgslSpan[];
}

export interface WgslExplanation {
  instruction: number;
  /** The instruction whose spans show it: itself, or another that stands for it, as a block's first one does. */
  statedBy?: number;
  /** Why it has no span of its own. */
  absence?: string;
  /** Its reason in `Wgsl.unsupported`, unless that is an error of the module. */
  unsupported?: string;
  /** Set if the text does not place its value as `values` does by the minimal rule: how it does, and why. */
  departure?: Pick<Value, "placement" | "reason">;
}

export interface WgslMethods {
  toWgsl(options?: WgslOptions): Wgsl;
  /** What `toWgsl` makes of an instruction. It translates again only when the options change. */
  explainWgsl(instruction: number, options?: WgslOptions): WgslExplanation;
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

type PackedEntryPoint = WgslEntryPoint & { layout?: GroupedEntry[] };
type PackedConstant = Omit<WgslConstant, "value"> & { value: number[] };

const readEntryPoint = ({ layout, ...entryPoint }: PackedEntryPoint): WgslEntryPoint =>
  layout ? { ...entryPoint, bindGroupLayouts: byGroup(layout) } : entryPoint;

function readConstant(constant: PackedConstant): WgslConstant {
  const [value = 0] = new Float64Array(Uint32Array.from(constant.value).buffer);
  return { ...constant, value: constant.type === "bool" ? value !== 0 : value };
}

export function wgslMethods(handle: Handle): WgslMethods {
  return {
    toWgsl(options) {
      const [text, words, codeSize] = handle.call<[Uint8Array, Uint32Array, number]>((core, module) =>
        core.toWgsl(module, packOptions(options)),
      );
      const spans = readSpans(words);
      const both = replyText(handle.core, text);
      const rest = JSON.parse(both.slice(codeSize));
      return {
        code: both.slice(0, codeSize),
        unsupported: rest.unsupported,
        entryPoints: rest.entryPoints.map(readEntryPoint),
        resources: rest.resources,
        bindGroupLayouts: byGroup(rest.layout),
        features: rest.features,
        specializationConstants: rest.specializationConstants.map(readConstant),
        openFormats: rest.openFormats,
        hostNotes: rest.hostNotes,
        spans,
      };
    },
    explainWgsl(instruction, options) {
      const packed = packOptions(options);
      return handle.json((core, module) =>
        core.explainWgsl(module, wholeNumber(instruction, "instruction"), packed, JSON.stringify(packed ?? null)),
      );
    },
  };
}
