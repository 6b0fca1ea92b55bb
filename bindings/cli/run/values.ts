// What a run wrote, as one value for each name, and how that compares with what was expected.
import { type RunOutput, type RunResult, type RunType, type RunValue, readValue } from "spirv-inspector";
import { lengthWithin, valueText } from "../../run-text.ts";
import { isObject, type Json } from "./json-files.ts";

/** As text, a larger output would be too long for one string. */
const mostBytesSpelt = 2 ** 24;

export const outputName = ({ name, element }: RunOutput) => (element === undefined ? name : `${name}[${element}]`);

const isDiscarded = ({ kind }: RunOutput, { covered }: RunResult, pixel: number) =>
  kind === "output" && covered?.[pixel] === 0;

export function writtenValues(result: RunResult): Json {
  const spelt = (output: RunOutput) => {
    if (output.bytes.length > mostBytesSpelt) return { $bytes: Buffer.from(output.bytes).toString("base64") };
    const value = readValue(output.type, output.bytes);
    return Array.isArray(value) ? value.map((part, at) => (isDiscarded(output, result, at) ? null : part)) : value;
  };
  return Object.fromEntries(result.outputs.map((output) => [outputName(output), spelt(output)]));
}

/** Holds what a run wrote against the parts of it that an `--expect` file names. */
export class Comparison {
  /** The first few, in words. */
  readonly differences: string[] = [];
  wrong = 0;
  compared = 0;

  constructor(
    result: RunResult,
    expected: Json,
    private readonly tolerance: number,
  ) {
    const outputs = new Map(result.outputs.map((output) => [outputName(output), output]));
    for (const [name, wanted] of Object.entries(expected)) {
      const output = outputs.get(name);
      if (!output) {
        this.#differ(`${name} is not an output. The run wrote: ${[...outputs.keys()].join(", ") || "nothing"}`);
        continue;
      }
      const bytes =
        isObject(wanted) && typeof wanted.$bytes === "string" ? Buffer.from(wanted.$bytes, "base64") : wanted;
      const value = bytes instanceof Uint8Array ? readValue(output.type, bytes) : wanted;
      this.#compare(name, output.type, output.bytes, 0, value, (pixel) => isDiscarded(output, result, pixel));
    }
  }

  #differ(sentence: string): void {
    if (this.wrong++ < 20) this.differences.push(sentence);
  }

  #isClose(type: RunType, found: RunValue, wanted: unknown): boolean {
    if (String(found) === String(wanted)) return !Array.isArray(wanted);
    if (type.kind !== "float" || typeof found !== "number" || typeof wanted !== "number") return false;
    const lastPlaces = Math.abs(wanted) * 2 ** (2 - type.fractionBits);
    return Math.abs(found - wanted) <= Math.max(lastPlaces, this.tolerance);
  }

  #compare(
    path: string,
    type: RunType,
    bytes: Uint8Array,
    at: number,
    wanted: unknown,
    lacks?: (index: number) => boolean,
  ): void {
    if (wanted === null) return;
    if (type.kind === "struct" && isObject(wanted)) {
      for (const [name, part] of Object.entries(wanted)) {
        const member = type.members.find((candidate) => candidate.name === name);
        if (member) this.#compare(`${path}.${name}`, member.type, bytes, at + member.offset, part);
        else this.#differ(`${path} has no member called ${JSON.stringify(name)}`);
      }
    } else if ("element" in type && (Array.isArray(wanted) || isObject(wanted))) {
      const length = type.kind === "array" ? lengthWithin(type, at, bytes.length) : type.count;
      for (const [key, part] of Object.entries(wanted)) {
        const index = /^\d+$/.test(key) ? Number(key) : Infinity;
        if (index >= length) return void this.#differ(`${path} has ${length} elements, so no [${key}]`);
        if (part !== null && lacks?.(index)) this.#differ(`${path}[${index}] was discarded`);
        else this.#compare(`${path}[${index}]`, type.element, bytes, at + index * type.stride, part);
      }
    } else {
      this.compared++;
      const found = "width" in type ? readValue(type, bytes, at) : undefined;
      if (found !== undefined && this.#isClose(type, found, wanted)) return;
      const text = found === undefined ? `of type ${type.name}` : valueText(type, found);
      this.#differ(`${path} is ${text}, not ${JSON.stringify(wanted).slice(0, 80)}`);
    }
  }
}
