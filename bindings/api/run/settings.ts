// Checks the parts of a request that shape the program, and fills in their defaults.
import { wholeNumber } from "../arguments.ts";
import type { EntryPoint } from "../declarations.ts";
import { SpirvError } from "../error.ts";
import type { Invocation, RunRequest } from "./types.ts";
import { badInput, checkNames, described, isFields } from "./write.ts";

export interface Settings {
  entryPoint: number;
  model: string;
  /** Workgroups; or vertices and instances; or the picture's width and height. */
  extent: Invocation;
  /** The fields of a request that gave the extent. */
  shape: RunRequest;
  /** As the core reads them. */
  numbers: number[];
  specialization: number[];
}

const requestFields: (keyof RunRequest)[] = [
  "entryPoint",
  "workgroups",
  "workgroupSize",
  "vertices",
  "instances",
  "size",
  "subgroupSize",
  "descriptorCount",
  "buffers",
  "pushConstants",
  "values",
  "specialization",
  "maxSteps",
  "findNonFinite",
  "trace",
  "onProgress",
];

function chosenEntryPoint(entryPoints: EntryPoint[], wanted: RunRequest["entryPoint"]): number {
  const matches = [...entryPoints.keys()].filter(
    (index) => wanted === undefined || wanted === index || wanted === entryPoints[index]?.name,
  );
  if (matches.length === 1) return matches[0] as number;
  if (entryPoints.length === 0) throw new SpirvError("no-such-entry-point", "The module has no entry point to run.");
  const list = entryPoints.slice(0, 8).map(({ name, model }, index) => `${index}: ${JSON.stringify(name)} (${model})`);
  const problem =
    matches.length > 0
      ? "Say which entry point to run, by name or index"
      : `There is no entry point ${described(wanted)}`;
  throw new SpirvError(
    "no-such-entry-point",
    `${problem}. The module has ${list.join(", ")}${entryPoints.length > 8 ? ", ..." : ""}.`,
  );
}

function triple(name: string, given: number[], most: number, rest: number): Invocation {
  if (!Array.isArray(given) || given.length === 0 || given.length > most) {
    throw badInput(name, `must be a list of up to ${most} whole numbers, not ${described(given)}`);
  }
  return [0, 1, 2].map((axis) => wholeNumber(given[axis] ?? rest, `number in ${name}`)) as Invocation;
}

function shapeOf(model: string, request: RunRequest): Pick<Settings, "extent" | "shape"> {
  if (model === "Vertex") {
    const { vertices = 3, instances = 1 } = request;
    return {
      extent: [wholeNumber(vertices, "count of vertices"), wholeNumber(instances, "count of instances"), 1],
      shape: { vertices, instances },
    };
  }
  const extent =
    model === "Fragment"
      ? triple("size", request.size ?? [64, 64], 2, 1)
      : triple("workgroups", request.workgroups ?? [1], 3, 1);
  return { extent, shape: model === "Fragment" ? { size: [extent[0], extent[1]] } : { workgroups: extent } };
}

function specializationOf({ specialization = {} }: RunRequest): number[] {
  return Object.entries(specialization).flatMap(([specId, value]) => {
    if (!/^\d+$/.test(specId))
      throw badInput("specialization", `goes by SpecId, and ${described(specId)} is no number`);
    if (typeof value !== "number" && typeof value !== "boolean") {
      throw badInput(`Specialization constant ${specId}`, `must be a number or a boolean, not ${described(value)}`);
    }
    return [wholeNumber(Number(specId), "SpecId"), Number(value)];
  });
}

export function settingsOf(entryPoints: EntryPoint[], request: RunRequest): Settings {
  if (!isFields(request as unknown)) throw badInput("The request", `must be an object, not ${described(request)}`);
  checkNames("A request", request, requestFields, "field");
  const entryPoint = chosenEntryPoint(entryPoints, request.entryPoint);
  const { model } = entryPoints[entryPoint] as EntryPoint;
  const { extent, shape } = shapeOf(model, request);
  const { subgroupSize = 32, descriptorCount = 4, maxSteps, trace, values = {} } = request;
  if (![4, 8, 16, 32].includes(subgroupSize))
    throw badInput("subgroupSize", `must be 4, 8, 16 or 32, not ${described(subgroupSize)}`);
  if (maxSteps !== undefined && !(typeof maxSteps === "number" && maxSteps >= 1))
    throw badInput("maxSteps", `must be 1 or more, not ${described(maxSteps)}`);
  if (!isFields(values)) throw badInput("values", `must be an object, not ${described(values)}`);
  const numbers = [
    ...extent,
    ...triple("workgroupSize", request.workgroupSize ?? [16], 3, 1),
    subgroupSize,
    Math.max(wholeNumber(descriptorCount, "descriptorCount"), 1),
    Array.isArray(values.addressed) ? Math.max(values.addressed.length, 1) : 1,
    Number(request.findNonFinite === true),
    Math.min(maxSteps ?? 0, Number.MAX_SAFE_INTEGER),
    Number(trace !== undefined),
    ...triple("trace", trace ?? [0], 3, 0),
  ];
  return { entryPoint, model, extent, shape, numbers, specialization: specializationOf(request) };
}
