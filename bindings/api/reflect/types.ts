// The shapes of what `reflect` gives. Sizes and offsets are in bytes, and follow the defaults of specialization constants.

/** Something that has an id. */
export interface Reflected {
  id: number;
  /** From `OpName`, unless that is empty. */
  name?: string;
  /** What the listing calls it, without the `%`. */
  label: string;
  instruction: number;
}

export interface ArrayLevel {
  /** 0 for a runtime array. */
  count: number;
  stride?: number;
  /** Set if a specialization constant gives the count. */
  specializable?: true;
}

/** A type, as the arrays round it and what is inside them. */
export interface DataShape {
  /** For people, such as `array<vec4<f32>, 3>`. */
  type: string;
  /** The outermost first. */
  arrays: ArrayLevel[];
  /** Of a scalar, a vector or a matrix: `f32`, `u16`, `bool` and so on, or `address` for a pointer. */
  scalar?: string;
  /** 1 for a scalar, and the rows of a matrix. */
  components?: number;
  matrix?: { columns: number; stride?: number; rowMajor: boolean };
  /** The type that an address points to. A struct is among `Reflection.addressed`. */
  pointee?: number;
}

/** A variable or a member. All elements of an array count as one. */
export interface DataField extends DataShape {
  /** The entry points whose code reads any part of it, as indexes. Asking for a size reads nothing. */
  readBy: number[];
  writtenBy: number[];
  /** If it is a struct or an array of them. */
  struct?: StructLayout;
}

export interface StructLayout {
  id: number;
  name?: string;
  label: string;
  /** To the end of the last member. A runtime array counts as empty. */
  size?: number;
  /** In the order of declaration. */
  members: StructMember[];
  /** Set if there was no room to list the members. */
  truncated?: true;
}

export interface StructMember extends DataField {
  name?: string;
  /** Its `Offset` decoration, or else its struct. */
  instruction: number;
  /** From the start of its struct. */
  offset?: number;
  /** With the padding of a last element or column. A runtime array has none. */
  size?: number;
  /** Without that padding, in which another member may lie. */
  extent?: number;
  /** The unused bytes between it and the next member in memory. */
  padding: number;
}

export type ReflectedBlock = Reflected & DataField;

export interface ImageDescription {
  /** SPIR-V's `Dim`: `2D`, `Cube`, `Buffer` and so on. */
  dimension: string;
  /** SPIR-V's `ImageFormat`: `Rgba8`, or `Unknown` if the module leaves it open. */
  format: string;
  /** What a texel is read as. */
  scalar: string;
  arrayed: boolean;
  multisampled: boolean;
  depth: boolean;
}

export interface Descriptor extends ReflectedBlock {
  /** 0 if the module does not say. */
  set: number;
  binding: number;
  /** Set if it has no `Binding`, so that `binding` means nothing. */
  unbound?: true;
  /** `VkDescriptorType` without its prefix, or `UNKNOWN` for a type that none fits. */
  descriptorType: string;
  /** 1 unless it is an array; 0 for one of unknown length. */
  count: number;
  /** What its declaration allows. `readBy` and `writtenBy` say what happens. */
  access: "read" | "write" | "read-write" | "none";
  image?: ImageDescription;
  inputAttachmentIndex?: number;
}

export interface SpecializationConstant extends Reflected {
  specId: number;
  type: string;
  /** The bytes that it takes in a `VkSpecializationInfo`. */
  size?: number;
  /** A string where JSON has no such number: `NaN`, an infinity, or an integer beyond 2^53. */
  default?: number | boolean | string;
}

/** An input or an output. A struct is given member by member, each with the id of its variable. */
export interface StageVariable extends Reflected, DataShape {
  /** What follows the variable's name, as `.lights[1].colour`; empty for the variable itself. */
  path: string;
  location?: number;
  component?: number;
  /** How many locations it takes. */
  locations?: number;
  /** The `VkFormat` of one location, without its prefix. */
  format?: string;
  builtIn?: string;
  /** Which source of dual-source blending it is. */
  index?: number;
  interpolation: "perspective" | "linear" | "flat";
  sampling: "center" | "centroid" | "sample";
  read: boolean;
  written: boolean;
  /** Set if there is one for each vertex or primitive. That array is left out of its type. */
  arrayed?: true;
  perPatch?: true;
  perPrimitive?: true;
  /** Set if transform feedback records it. */
  captured?: true;
}

export interface Sampling {
  image: number;
  sampler: number;
  /** The first that samples with these two. */
  instruction: number;
}

export interface ReflectedEntryPoint {
  name: string;
  model: string;
  instruction: number;
  /** Its own, then those that it calls. */
  functions: number[];
  /** The descriptors, push constants and shader records that its code names, which a pipeline must provide. */
  uses: number[];
  /** Which image is sampled with which separate sampler. */
  samplings: Sampling[];
  inputs: StageVariable[];
  outputs: StageVariable[];
  workgroupSize?: [number, number, number];
  workgroupSizeInstruction?: number;
  /** The axes, from 0, that a specialization constant sets directly. */
  workgroupSizeSpecIds?: { axis: number; specId: number }[];
  /** Its `Workgroup` variables, laid out one after another by the std430 rule. Explicit blocks overlap. */
  sharedMemory: { size?: number; variables: (Reflected & { type: string; size?: number })[] };
}

/** Instructions as they stand in the module. Each counts once, however often it runs and however wide it is. */
export interface StaticCost {
  arithmetic: number;
  /** Samples, fetches, and reads and writes of images. */
  texture: number;
  /** Loads, stores and atomics on buffers, push constants and shared memory. */
  memory: number;
  /** Conditional branches and switches. */
  branches: number;
  calls: number;
  barriers: number;
  /** The deepest nesting of loops within one function. */
  loopDepth: number;
  /** The most results that one function needs at once. What is kept in variables does not count. */
  liveValues: number;
}

export interface FunctionCost extends StaticCost {
  id: number;
  label: string;
  instruction: number;
  /** The first after which `liveValues` are needed. */
  peakInstruction: number;
}

/** What one function does for one line of source. */
export interface LineCost extends StaticCost {
  /** An index into `files`, and into `Module.sources()`. */
  file: number;
  line: number;
  /** Empty if the source is not embedded. */
  text: string;
  function: number;
  /** The first that counts. */
  instruction: number;
}

export interface StaticCosts {
  /** For each entry point, its functions counted once each. */
  entryPoints: StaticCost[];
  functions: FunctionCost[];
  lines: LineCost[];
  files: string[];
  /** False if loops and live values took millions of steps to follow, so that some of those figures are too low. */
  complete: boolean;
}

/** What a host has to bind, fill and connect. The lists are in module order. */
export interface ModuleInterface {
  /** Every descriptor that the module declares, used or not. */
  resources: Descriptor[];
  pushConstants: ReflectedBlock[];
  shaderRecords: ReflectedBlock[];
  /** The structs that buffer addresses point to. Their uses are not followed, so `readBy` and `writtenBy` are empty. */
  addressed: ReflectedBlock[];
  specializationConstants: SpecializationConstant[];
  entryPoints: ReflectedEntryPoint[];
  /** False if members or uses may be missing: the module has unknown instructions, or is past the limits. */
  complete: boolean;
}

export interface Reflection extends ModuleInterface {
  costs: StaticCosts;
}
