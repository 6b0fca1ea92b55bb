import { wholeNumber } from "./arguments.ts";
import { SpirvError } from "./error.ts";

export interface WgslOptions {
  /** Whether the device has the feature `shader-f16`. If not, as by default, 16-bit floats are computed in `f32`. */
  f16?: boolean;
  /** The device's optional features, by WebGPU's names. Those that mean nothing to a shader are ignored. */
  features?: string[];
  /** By `SpecId`, the values at which constants are fixed. The others stay overrides. */
  specialization?: Record<number, number | boolean>;
  /** By the variable's id, a WGSL texel format for a storage image that states none. */
  imageFormats?: Record<number, string>;
}

function constantValue(specId: string, value: number | boolean): number {
  if (typeof value === "boolean" || Number.isFinite(value)) return Number(value);
  throw new SpirvError("bad-argument", `The value for SpecId ${specId} must be a finite number or a boolean.`);
}

/** The options as the core reads them. */
export function packOptions(options: WgslOptions | undefined) {
  if (!options) return undefined;
  const { f16, features = [], specialization = {}, imageFormats = {} } = options;
  if (!Array.isArray(features)) throw new SpirvError("bad-argument", "The features must be an array of names.");
  return {
    features: f16 === true ? [...features, "shader-f16"] : features,
    specialization: Object.entries(specialization).map(([specId, value]) => [
      wholeNumber(Number(specId), "SpecId"),
      constantValue(specId, value),
    ]),
    imageFormats: Object.entries(imageFormats).map(([id, format]) => [
      wholeNumber(Number(id), "image's id"),
      String(format),
    ]),
  };
}
