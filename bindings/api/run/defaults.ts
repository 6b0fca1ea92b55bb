// Gives every input a value that most shaders do something with: no divisor is 0, and no index is far out of bounds.
import { defaultImage, defaultSampler } from "./images.ts";
import type { Port } from "./ports.ts";
import type { Invocation, RunPort, RunType, RunValue } from "./types.ts";
import { type Fields, firstAddress, isFields } from "./write.ts";

/** The invocations along each axis. */
export interface Scale {
  model: string;
  extent: Invocation;
}

const longestDefault = 2 ** 20;

function plainDefault(type: RunType, scalar: number, length: number, known: Map<RunType, RunValue>): RunValue {
  const part = (inner: RunType) => plainDefault(inner, scalar, length, known);
  const made = (): RunValue => {
    if (type.kind === "struct")
      return Object.fromEntries(type.members.map((member) => [member.name, part(member.type)]));
    if (type.kind === "matrix") return "identity";
    if (type.kind === "vector") return new Array(Math.min(type.count, 16)).fill(part(type.element));
    if (type.kind !== "array")
      return type.kind === "pointer" ? firstAddress : type.kind === "bool" ? scalar > 0 : scalar;
    if (type.count !== 0) return { fill: length > 0 && "width" in type.element ? "ramp" : part(type.element) };
    const fitting = Math.max(1, Math.floor((16 * longestDefault) / Math.max(type.stride, 1)));
    return { fill: type.element.kind === "matrix" ? "identity" : "ramp", length: Math.min(length, fitting) };
  };
  // Types share their parts, so without this a few of them could stand for a vast tree.
  if (!known.has(type)) known.set(type, made());
  return known.get(type) as RunValue;
}

const triangle = [
  [0, -0.5],
  [0.5, 0.5],
  [-0.5, 0.5],
];
const corners = [
  [0, 0],
  [1, 0],
  [0, 1],
  [1, 1],
];

/** Floats go round a triangle, or from 0 to 1 across the picture as texture coordinates do. */
function stageDefault({ builtIn }: RunPort, type: RunType, { model }: Scale): RunValue {
  if (builtIn === "FrontFacing") return true;
  if (type.kind !== "array" || (builtIn && builtIn !== "PointCoord")) return "zeros";
  const { element } = type;
  if (element.kind === "matrix") return { fill: "identity" };
  const scalar = element.kind === "vector" ? element.element : element;
  if (scalar.kind !== "float") return "zeros";
  const points = model === "Vertex" ? triangle : corners;
  const values = points.map((point) =>
    element.kind === "vector"
      ? [...point, model === "Vertex" ? 0.5 : 1, 1].slice(0, element.count)
      : (point[0] as number),
  );
  return values.slice(0, type.count);
}

export function defaultOf({ shown, isWritten }: Port, scale: Scale): RunValue {
  const { kind, type, image } = shown;
  if (image) return { ...defaultImage(image, scale.extent), ...(kind === "sampled-image" && defaultSampler) };
  if (!type) return { ...defaultSampler };
  if (kind === "input") return stageDefault(shown, type, scale);
  const invocations = scale.model === "Fragment" ? 0 : scale.extent[0] * scale.extent[1] * scale.extent[2];
  const length = Math.min(Math.max(invocations, 64), longestDefault);
  if (kind === "addressed") return { fill: "zeros", length: Math.max(length * 16, 4096) };
  if (kind === "argument-local") return { length };
  const isBuffer = kind === "storage" || kind === "argument-buffer";
  // A lone number that the shader writes is most often a counter.
  return plainDefault(type, isWritten ? 0 : 1, isBuffer ? length : 0, new Map());
}

const depthOfType = (type: RunType): number => ("element" in type ? 1 + depthOfType(type.element) : 0);
const depthOfValue = (value: RunValue | undefined, most: number): number =>
  Array.isArray(value) && most > 0 ? 1 + depthOfValue(value[0], most - 1) : 0;

/** A stage's input may be given once for all its vertices or corners. */
export function spread(type: RunType, given: RunValue): RunValue {
  if (type.kind !== "array") return given;
  const depth = depthOfType(type);
  const isOne = Array.isArray(given) ? depthOfValue(given, depth) < depth : isFields(given) && !("fill" in given);
  return isOne ? { fill: given } : given;
}

/** What is given, with the default for each member, fill or length that it leaves out. */
export function withDefaults(
  type: RunType | undefined,
  fallback: RunValue | undefined,
  given: RunValue | undefined,
): RunValue | undefined {
  if (given === undefined) return fallback;
  if (!isFields(fallback) || Array.isArray(given) || given === null) return given;
  if (type?.kind === "array") return { ...fallback, ...(isFields(given) ? given : { fill: given }) };
  if (type?.kind !== "struct") return isFields(given) ? { ...fallback, ...given } : given;
  const own = (name: string) => (!isFields(given) ? given : Object.hasOwn(given, name) ? given[name] : undefined);
  const members = type.members.map(({ name, type: part }) => [name, withDefaults(part, fallback[name], own(name))]);
  return {
    ...(Object.fromEntries(members) as Fields),
    ...(isFields(given) &&
      Object.fromEntries(Object.entries(given).filter(([name]) => !Object.hasOwn(fallback, name)))),
  };
}
