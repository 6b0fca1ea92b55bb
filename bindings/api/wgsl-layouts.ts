// Bind group layouts. The types are subsets of WebGPU's own, so a program needs no WebGPU declarations to use them.

export type WgslTexelFormat =
  | "rgba8unorm"
  | "rgba8snorm"
  | "rgba8uint"
  | "rgba8sint"
  | "rgba16uint"
  | "rgba16sint"
  | "rgba16float"
  | "r32uint"
  | "r32sint"
  | "r32float"
  | "rg32uint"
  | "rg32sint"
  | "rg32float"
  | "rgba32uint"
  | "rgba32sint"
  | "rgba32float"
  | "r8unorm"
  | "r8snorm"
  | "r8uint"
  | "r8sint"
  | "rg8unorm"
  | "rg8snorm"
  | "rg8uint"
  | "rg8sint"
  | "r16unorm"
  | "r16snorm"
  | "r16uint"
  | "r16sint"
  | "r16float"
  | "rg16unorm"
  | "rg16snorm"
  | "rg16uint"
  | "rg16sint"
  | "rg16float"
  | "rgba16unorm"
  | "rgba16snorm"
  | "rgb10a2unorm"
  | "rgb10a2uint"
  | "rg11b10ufloat"
  | "bgra8unorm";

type ViewDimension = "1d" | "2d" | "2d-array" | "cube" | "cube-array" | "3d";

/** A `GPUBindGroupLayoutEntry`. It has one of the last four members. */
export interface WgslLayoutEntry {
  binding: number;
  /** The bits of `GPUShaderStage`. */
  visibility: number;
  buffer?: { type: "uniform" | "storage" | "read-only-storage" };
  sampler?: { type: "filtering" | "non-filtering" | "comparison" };
  texture?: {
    sampleType: "float" | "unfilterable-float" | "depth" | "sint" | "uint";
    viewDimension: ViewDimension;
    multisampled: boolean;
  };
  storageTexture?: {
    access: "write-only" | "read-only" | "read-write";
    format: WgslTexelFormat;
    viewDimension: ViewDimension;
  };
}

export interface WgslBindGroupLayout {
  entries: WgslLayoutEntry[];
}

export type GroupedEntry = WgslLayoutEntry & { group: number };

/** The entries are in order of group. A group that has none still has its place in the list. */
export function byGroup(entries: GroupedEntry[]): WgslBindGroupLayout[] {
  const layouts: WgslBindGroupLayout[] = [];
  for (const { group, ...entry } of entries) {
    while (layouts.length <= group) layouts.push({ entries: [] });
    layouts[group]?.entries.push(entry);
  }
  return layouts;
}
