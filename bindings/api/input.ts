import { wholeNumber } from "./arguments.ts";
import { replyText, startCore } from "./core.ts";
import type { Handle } from "./handle.ts";

/** Binary, assembly or a dumped array, told apart by content. */
export type Input = Uint8Array | Uint32Array | ArrayBuffer | string;

export interface Vocabulary {
  /** `operands` is a synopsis such as `<Pointer> <Object> [<MemoryAccess>]`. */
  opcodes: { name: string; operands: string; hasResult: boolean }[];
  enumerants: { name: string; kind: string }[];
  extendedInstructions: { name: string; set: string }[];
}

/** A run of lines that came with a pasted module, such as a greeting or a prompt, and was left out. */
export interface SkippedText {
  /** Counted from 1. */
  line: number;
  lastLine: number;
  message: string;
}

export interface InputMethods {
  /** Where an instruction stands in the assembly that the module was loaded from; lines count from 1. */
  textLine(instruction: number): number | undefined;
  /** The instruction on that line of the assembly, or the last one before it. */
  instructionAtLine(line: number): number | undefined;
}

/** The words of the assembly language, for an editor's completions. */
export async function vocabulary(): Promise<Vocabulary> {
  const core = await startCore();
  return JSON.parse(replyText(core, core.vocabulary()));
}

export function inputMethods(handle: Handle): InputMethods {
  return {
    textLine: (instruction) =>
      handle.call((core, module) => core.textLine(module, wholeNumber(instruction, "instruction"))),
    instructionAtLine: (line) =>
      handle.call((core, module) => core.instructionAtLine(module, wholeNumber(line, "line"))),
  };
}
