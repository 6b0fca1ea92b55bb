import { wholeNumber } from "./arguments.ts";
import { accepted, replyText, startCore } from "./core.ts";
import { SpirvError } from "./error.ts";
import { Handle } from "./handle.ts";
import { createModule, type Module } from "./module.ts";

/** Binary, assembly or a dumped array, told apart by content. */
export type Input = Uint8Array | Uint32Array | ArrayBuffer | string;

/** For editors. The package exports `vocabulary(): Promise<Vocabulary>`. */
export interface Vocabulary {
  opcodes: { name: string; operands: string; hasResult: boolean }[];
  enumerants: { name: string; kind: string }[];
  extendedInstructions: { name: string; set: string }[];
}

export interface InputMethods {
  /** Where an instruction stands in the assembly that the module was loaded from; lines count from 1. */
  textLine(instruction: number): number | undefined;
  /** The instruction on that line of the assembly, or the last one before it. */
  instructionAtLine(line: number): number | undefined;
}

export async function load(input: Input): Promise<Module> {
  const core = await startCore();
  const bytes =
    typeof input === "string"
      ? new TextEncoder().encode(input)
      : ArrayBuffer.isView(input)
        ? new Uint8Array(input.buffer, input.byteOffset, input.byteLength)
        : new Uint8Array(input);
  if (bytes.length === 0) throw new SpirvError("empty", "The input is empty.");
  const isBinary = bytes[0] === 3 || bytes[0] === 7;
  if (isBinary && bytes.length % 4 !== 0) throw new SpirvError("truncated", "The file ends in the middle of a word.");
  return createModule(new Handle(core, accepted(isBinary ? core.readBinary(bytes) : core.readAssembly(bytes))));
}

export async function vocabulary(): Promise<Vocabulary> {
  const core = await startCore();
  return JSON.parse(replyText(core, core.vocabulary()));
}

/** @internal */
export function inputMethods(handle: Handle): InputMethods {
  return {
    textLine: (instruction) =>
      handle.call((core, module) => core.textLine(module, wholeNumber(instruction, "instruction"))),
    instructionAtLine: (line) =>
      handle.call((core, module) => core.instructionAtLine(module, wholeNumber(line, "line"))),
  };
}
