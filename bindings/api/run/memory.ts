// Fills the memory of a run from a request, and reads it back afterwards.
import type { Run } from "../../../build/wasm/spirv-inspector.js";
import { wholeNumber } from "../arguments.ts";
import type { Core } from "../core.ts";
import { SpirvError } from "../error.ts";
import { defaultOf, type Scale, spread, withDefaults } from "./defaults.ts";
import { defaultSampler, imageFields, imageShape, samplerNumbers, writeImage } from "./images.ts";
import { pictureOf } from "./pictures.ts";
import type { Port } from "./ports.ts";
import type { BoundBuffer, RunOutput, RunRequest, RunType, RunValue } from "./types.ts";
import { badInput, checkNames, described, isFields, rawBytes, sizeOf, writeValue } from "./write.ts";

const mebibyte = 2 ** 20;
const mostBytesInOne = 256 * mebibyte;
const mostBytesInAll = 512 * mebibyte;

const isBuffer = ({ shown }: Port) =>
  shown.binding !== undefined && (shown.kind === "uniform" || shown.kind === "storage");
const elementsOf = ({ shown }: Port) => Array.from({ length: shown.count ?? 1 }, (_, element) => element);
const placeOf = (set = 0, binding = 0, element = 0) =>
  `set ${set}, binding ${binding}${element > 0 ? `, element ${element}` : ""}`;

function bytesOf(name: string, given: Uint8Array): Uint8Array {
  const bytes = rawBytes(name, given);
  if (!bytes) throw badInput(name, `must be a Uint8Array, not ${described(given)}`);
  return bytes;
}

export class RunMemory {
  #total = 0;
  /** By region: what a written one held at first, and the width and height of an image. */
  readonly #before = new Map<number, Uint8Array>();
  readonly #sizes = new Map<number, number[]>();
  readonly #bound = new Map<string, Uint8Array>();

  constructor(
    private readonly core: Core,
    private readonly run: Run,
    private readonly ports: Port[],
    private readonly scale: Scale,
    private readonly request: RunRequest,
  ) {
    const { buffers = [], values = {} } = request;
    if (!Array.isArray(buffers) || !buffers.every(isFields))
      throw badInput("buffers", "must be a list of { set, binding, bytes }");
    for (const { set, binding, element = 0, bytes } of request.buffers ?? []) {
      const place = placeOf(wholeNumber(set, "set"), wholeNumber(binding, "binding"), wholeNumber(element, "element"));
      if (this.#bound.has(place)) throw badInput("buffers", `lists ${place} twice`);
      this.#bound.set(place, bytesOf(`The bytes of ${place}`, bytes));
    }
    checkNames(
      "The entry point",
      values,
      ports.flatMap(({ shown }) => (shown.kind === "output" ? [] : shown.name)),
      "input",
    );
    for (const port of ports)
      this.#fill(port, Object.hasOwn(values, port.shown.name) ? values[port.shown.name] : undefined);
  }

  /** A view of the heap, which lasts until the next call into the core. */
  allocate(name: string, region: number, size: number): Uint8Array {
    this.#total += size;
    if (size <= mostBytesInOne && this.#total <= mostBytesInAll) return this.core.runMemory(this.run, region, size);
    const limits = `One input or output may take ${mostBytesInOne / mebibyte} MiB, and all together ${mostBytesInAll / mebibyte}`;
    throw new SpirvError("too-large", `${name} would take ${Math.ceil(size / mebibyte)} MiB. ${limits}.`);
  }

  copyOf(region: number): Uint8Array<ArrayBuffer> {
    return this.core.runMemory(this.run, region, 0).slice();
  }

  #fill(port: Port, given: RunValue | undefined): void {
    const { name, kind, count, set, binding, type } = port.shown;
    if (kind === "output") return void this.allocate(name, port.region, type?.size ?? 0);
    const fallback = defaultOf(port, this.scale);
    const each = count !== undefined && Array.isArray(given) ? given : undefined;
    if (each && each.length > (count as number)) throw badInput(name, `is an array of ${count}, not of ${each.length}`);
    const { pushConstants } = this.request;
    const pushed =
      kind === "push-constants" && pushConstants !== undefined ? bytesOf("pushConstants", pushConstants) : undefined;
    let common: number | undefined;
    for (const element of elementsOf(port)) {
      const region = port.region + element;
      const own =
        pushed ?? (isBuffer(port) ? this.#bound.get(placeOf(set, binding, element)) : undefined) ?? each?.[element];
      // An array of a thousand textures takes the room of one, unless they differ.
      if (own === undefined && common !== undefined && !port.isWritten) {
        this.core.shareRunMemory(this.run, region, common);
        continue;
      }
      if (own === undefined) common = region;
      const value = own ?? (each ? undefined : given);
      const path = each ? `${name}[${element}]` : name;
      if (type && !port.shown.image)
        this.#fillData(
          path,
          region,
          type,
          fallback,
          kind === "input" && value !== undefined && !rawBytes(path, value) ? spread(type, value) : value,
        );
      else this.#fillImage(path, region, port, withDefaults(undefined, fallback, value));
      if (port.isWritten) this.#before.set(region, this.copyOf(region));
    }
  }

  #fillData(name: string, region: number, type: RunType, fallback: RunValue, given: RunValue | undefined): void {
    const bytes = rawBytes(name, given);
    if (bytes) return void this.allocate(name, region, bytes.length).set(bytes);
    const value = withDefaults(type, fallback, given);
    writeValue(name, type, this.allocate(name, region, sizeOf(name, type, value)), value);
  }

  #fillImage(name: string, region: number, { shown: { kind, image } }: Port, fields: RunValue | undefined): void {
    if (!isFields(fields))
      throw badInput(name, `must be an object that describes the ${kind}, not ${described(fields)}`);
    checkNames(
      name,
      fields,
      [...(image ? imageFields : []), ...(kind === "image" ? [] : Object.keys(defaultSampler))],
      "field",
    );
    if (kind !== "image") this.core.shapeRunSampler(this.run, region, samplerNumbers(name, fields));
    if (!image) return;
    const shape = imageShape(name, image, fields);
    this.core.shapeRunImage(this.run, region, shape.numbers);
    this.#sizes.set(region, shape.numbers);
    writeImage(name, image, shape, fields, this.allocate(name, region, shape.texelCount * 16));
  }

  buffers(): BoundBuffer[] {
    const regions = new Map<string, [Omit<BoundBuffer, "bytes">, number]>();
    for (const port of this.ports.filter(isBuffer)) {
      const { set = 0, binding = 0, count } = port.shown;
      for (const element of elementsOf(port)) {
        regions.set(placeOf(set, binding, element), [
          { set, binding, ...(count !== undefined && { element }) },
          port.region + element,
        ]);
      }
    }
    if (!this.request.buffers) {
      // Those that share their memory could be far more than the limit once copied.
      const copies = new Map<number, Uint8Array>();
      return [...regions.values()].map(([place, region]) => {
        const { byteOffset } = this.core.runMemory(this.run, region, 0);
        if (!copies.has(byteOffset)) copies.set(byteOffset, this.copyOf(region));
        return { ...place, bytes: copies.get(byteOffset) as Uint8Array };
      });
    }
    return this.request.buffers.map(({ set, binding, element }) => {
      const place = placeOf(set, binding, element);
      const region = regions.get(place)?.[1];
      const bytes = region === undefined ? new Uint8Array(this.#bound.get(place) as Uint8Array) : this.copyOf(region);
      return { set, binding, ...(element !== undefined && { element }), bytes };
    });
  }

  outputs(covered: Uint8Array | undefined): RunOutput[] {
    const written = this.ports.filter(({ shown, isWritten }) => isWritten && shown.kind !== "argument-local");
    return written.flatMap((port) =>
      elementsOf(port).map((element) => {
        const region = port.region + element;
        const type = port.shown.type as RunType;
        const [bytes, before] = [this.copyOf(region), this.#before.get(region)];
        const isStage = port.shown.kind === "output";
        const [width, height = 1] = (isStage && covered ? this.scale.extent : this.#sizes.get(region)) ?? [];
        const picture =
          width === undefined ? undefined : pictureOf(type, bytes, width, height, isStage ? covered : undefined);
        return {
          ...port.shown,
          type,
          ...(port.shown.count !== undefined && { element }),
          bytes,
          ...(before && { before }),
          ...(picture && { picture }),
        };
      }),
    );
  }
}
