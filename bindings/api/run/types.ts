// What `run` takes and gives. docs/running.md explains it.

/** A global invocation id; a vertex and its instance; or a pixel's x and y. What is left over is 0. */
export type Invocation = [number, number, number];

/**
 * A number, a list, members by name, a pattern (`"zeros"`, `"ones"`, `"ramp"`, `"random"`, `"identity"`), or for an
 * array `{ fill, length }`. A whole input may also be its bytes: a typed array, or `{ $bytes }` in base64.
 */
export type RunValue =
  number | bigint | boolean | string | null | ArrayBufferView | RunValue[] | { [name: string]: RunValue | undefined };

export interface BoundBuffer {
  set: number;
  binding: number;
  /** Which one it is of an array of descriptors. The default is 0. */
  element?: number;
  bytes: Uint8Array;
}

export interface RunRequest {
  /** Its name, or its index in `entryPoints()`. Needed only if there are several. */
  entryPoint?: string | number;
  /** For compute shaders and kernels. The default is one. */
  workgroups?: [number, number, number];
  /** For a kernel that states none. The default is 16 by 1 by 1. */
  workgroupSize?: [number, number, number];
  /** For vertex shaders. The defaults are 3 and 1. */
  vertices?: number;
  instances?: number;
  /** For fragment shaders: the picture's width and height. The default is 64 by 64. */
  size?: [number, number];
  /** 4, 8, 16 or, by default, 32. */
  subgroupSize?: number;
  /** The length of an array of descriptors that has none. The default is 4. */
  descriptorCount?: number;
  /** These take the place of `values` for their bindings. */
  buffers?: BoundBuffer[];
  pushConstants?: Uint8Array;
  /** By the names in `runInputs`. What is left out keeps its default. */
  values?: Record<string, RunValue | undefined>;
  /** By `SpecId`. */
  specialization?: Record<number, number | boolean>;
  /** The most instructions to run, summed over all invocations. It replaces the default limits. */
  maxSteps?: number;
  /** Also reports the first NaN or infinity. */
  findNonFinite?: boolean;
  /** Records each step of one invocation. The run then ends with that invocation's workgroup. */
  trace?: Invocation;
  /** Is called every so often in a long run, with a number from 0 to 1. Throw to end the run. */
  onProgress?: (share: number) => void;
}

/** A type as it lies in memory. Sizes, strides and offsets are in bytes, and a runtime array counts as empty. */
export type RunType = { name: string; size: number } & (
  | { kind: "bool" | "int" | "uint" | "pointer"; width: number }
  | { kind: "float"; width: number; fractionBits: number }
  /** `count` is 0 for an array whose length is up to the caller. A matrix's elements are its columns. */
  | { kind: "vector" | "matrix" | "array"; count: number; stride: number; element: RunType }
  | { kind: "struct"; members: { name: string; offset: number; type: RunType }[] }
  | { kind: "opaque" }
);

export interface RunImageType {
  /** Such as `2D` or `Cube`. */
  dim: string;
  texel: "float" | "int" | "uint";
  arrayed: boolean;
  multisampled: boolean;
  storage: boolean;
}

/** A variable or an argument through which data enters or leaves a run. */
export interface RunPort {
  /** No other port of the entry point has it. */
  name: string;
  kind:
    | "uniform"
    | "storage"
    | "push-constants"
    | "image"
    | "sampler"
    | "sampled-image"
    | "input"
    | "output"
    | "argument"
    | "argument-buffer"
    | "argument-local"
    | "addressed";
  id?: number;
  set?: number;
  binding?: number;
  location?: number;
  builtIn?: string;
  /** The length, if it is an array of descriptors. */
  count?: number;
  /** Of a stage's input or output, an array with an element for each vertex, corner or pixel. Absent for a sampler. */
  type?: RunType;
  image?: RunImageType;
}

export interface RunInput extends RunPort {
  /** What it holds unless `values` says otherwise. */
  default: RunValue;
}

export interface RunInputs {
  /** The entry point's index, and its execution model. */
  entryPoint: number;
  model: string;
  workgroupSize: [number, number, number];
  inputs: RunInput[];
  specialization: { specId: number; name: string; type: RunType; default: RunValue }[];
  /** A request, fit for JSON, that spells out every default. */
  template: RunRequest;
}

/** Something that the entry point may write, as the run left it. `readValue(type, bytes)` decodes it. */
export interface RunOutput extends RunPort {
  type: RunType;
  /** Which one it is of an array of descriptors. */
  element?: number;
  bytes: Uint8Array;
  /** A buffer's or an image's bytes before the run. */
  before?: Uint8Array;
  /** Of a fragment shader's output and of an image: 8-bit RGBA, row by row. A discarded pixel is all zeros. */
  picture?: { width: number; height: number; pixels: Uint8ClampedArray<ArrayBuffer> };
}

/** An instruction as one invocation ran it. */
export interface RunOccasion {
  instruction?: number;
  invocation?: Invocation;
  /** Where the instruction came from, if the module says. */
  source?: { file: string; line: number; text?: string };
}

/** Something that went wrong, on the first occasion that it did at this instruction. */
export interface RunFinding extends RunOccasion {
  /** Stable; docs/running.md lists them. */
  code: string;
  message: string;
  instruction: number;
  /** The other access of a race, where an undefined value came from or went, or the index that left its array. */
  related?: RunOccasion & {
    /** Says which, as in "the other access". */ role: string;
  };
  /** Which step of `trace` it is, if it is the traced invocation's and the trace reaches it. */
  step?: number;
}

/** One instruction as the traced invocation ran it. A call is there twice: going in, and with its result. */
export interface RunStep {
  instruction: number;
  /** How many calls it is inside. */
  depth: number;
  /** A bit for each lane of the subgroup that ran it together with this one. */
  lanes: number;
  /** Set on the label that starts a block. */
  block?: number;
  /** The result, what is stored or returned, or what is branched on. */
  id?: number;
  /** Of that id, unless it is a pointer, a handle or more than 64 words. An undefined part is null. */
  value?: RunValue;
  type?: RunType;
  /** The step that made each operand that is no constant or global. Of a phi, only the one that it chose. */
  operands: { id: number; step: number }[];
  /** What it loads or stores, and the way to the part, such as `.lights[2]`. */
  variable?: number;
  path?: string;
  /** Set on an `OpStore`, whose `value` is then what it leaves there. */
  stores?: true;
  /** The last store to what it loads: a step of this trace, or another invocation's instruction. */
  storedAt?: number;
  storedBy?: RunOccasion;
}

export interface RunTrace {
  steps: RunStep[];
  /** False if the invocation went on past the 100,000 steps that are kept. */
  complete: boolean;
  /** The invocation in each lane of the subgroup, and which lane was traced. */
  subgroup: Invocation[];
  lane: number;
}

export interface RunResult {
  /** False if a finding ended the run early, so that what it wrote is partial. */
  finished: boolean;
  /** Those of the request, in its order; if it lists none, all that the entry point uses. */
  buffers: BoundBuffer[];
  findings: RunFinding[];
  outputs: RunOutput[];
  /** Of a fragment shader: for each pixel, 1 unless it was discarded or never reached. */
  covered?: Uint8Array;
  /** The instructions that ran, summed over all invocations. */
  steps: number;
  trace?: RunTrace;
}
