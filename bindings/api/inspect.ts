import type { Handle } from "./handle.ts";

export type TokenKind = "result" | "id" | "opcode" | "enumerant" | "number" | "string" | "raw" | "punctuation";

export interface ListingLine {
  /** The instruction's index. The listing has one line an instruction. */
  instruction: number;
  /** 0 outside functions and for `OpFunction`; a block's label and body are deeper by their construct's depth. */
  depth: number;
  /** Joined, these are the line. Spaces and `=` are `punctuation`. A `result` or an `id` has its `id`. */
  tokens: { kind: TokenKind; text: string; id?: number }[];
}

export interface ListingOptions {
  start?: number;
  count?: number;
  /** `inline` writes constants and types in place of their ids. The default is `friendly`. */
  mode?: "friendly" | "raw" | "inline";
}

export interface InstructionDetails {
  instruction: number;
  wordOffset: number;
  opcode: string;
  /** The instruction as the listing has it. */
  text: string;
  id?: number;
  label?: string;
  /** The function and the block that hold it. */
  function?: number;
  block?: number;
  type?: { id: number; text: string };
  /** A constant's value, or what a type declares, written out. */
  value?: string;
  /** Operands by their names in the grammar. */
  operands: { name: string; text: string; id?: number }[];
  decorations: { instruction: number; text: string }[];
  /** The members of the struct that this declares, has as its type or points to. */
  layout?: { name?: string; type: { id: number; text: string }; offset?: number; size?: number; notes: string[] }[];
  source?: { file: number; line: number; column: number };
  useCount: number;
}

export interface Use {
  instruction: number;
  function?: number;
}

export interface SearchHit {
  kind: "name" | "id" | "opcode" | "string";
  instruction: number;
  id?: number;
  text: string;
}

export interface Overview {
  bytes: number;
  instructions: number;
  byteOrder: "little" | "big";
  /** One more than the greatest id in use, whatever the header says. */
  computedBound: number;
  addressingModel?: string;
  memoryModel?: string;
  capabilities: string[];
  extensions: string[];
  imports: { id: number; name: string }[];
  sections: { name: string; instruction: number; instructions: number; bytes: number }[];
  functions: { id: number; label: string; instructions: number; bytes: number }[];
}

export interface SourceFile {
  name: string;
  language?: string;
  /** Absent when the module names the file and does not embed it. */
  text?: string;
  /** Runs of instructions, in module order, that came from a line (counted from 1) of this file. */
  lines: { line: number; instruction: number; count: number }[];
}

export interface InspectMethods {
  listing(options?: ListingOptions): ListingLine[];
  instruction(index: number): InstructionDetails;
  /** The index of the instruction that defines an id. */
  definition(id: number): number | undefined;
  /** The instructions that have an id as an operand, in module order. */
  uses(id: number): Use[];
  /** What the listing and every sentence call these ids, without the `%`. */
  labels(ids: number[]): string[];
  /** The id that a label, or a number, stands for. */
  idOf(label: string): number | undefined;
  /** Names, ids, opcodes and strings that match, best first. */
  search(query: string, options?: { limit?: number }): SearchHit[];
  overview(): Overview;
  sources(): SourceFile[];
}

/** @internal */
export function inspectMethods(handle: Handle): InspectMethods {
  return {
    overview: () => handle.json((core, module) => core.overview(module)),
  };
}
