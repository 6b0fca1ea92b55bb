/** Binary, assembly or a dumped array, told apart by content. */
export type Input = Uint8Array | Uint32Array | ArrayBuffer | string;

/** For editors. The package exports `vocabulary(): Promise<Vocabulary>`. */
export interface Vocabulary {
  opcodes: { name: string; operands: string }[];
  enumerants: { name: string; kind: string }[];
  extendedInstructions: { name: string; set: string }[];
}

export interface InputMethods {
  /** Where an instruction stands in the assembly that the module was loaded from; lines count from 1. */
  textLine(instruction: number): number | undefined;
  /** The instruction on that line of the assembly, or the last one before it. */
  instructionAtLine(line: number): number | undefined;
}
