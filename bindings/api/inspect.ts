import { choice, wholeNumber } from "./arguments.ts";
import type { Handle } from "./handle.ts";

export type TokenKind = "result" | "id" | "opcode" | "enumerant" | "number" | "string" | "raw" | "punctuation";

export interface ListingLine {
  /** The instruction's index. The listing has one line an instruction. */
  instruction: number;
  /** 0 outside functions. A label has the depth of the constructs around its block, and the block's body one more. */
  depth: number;
  /** Joined, these are the line. Spaces and `=` are `punctuation`. A `result` or an `id` has its `id`. */
  tokens: { kind: TokenKind; text: string; id?: number }[];
}

export interface ListingOptions {
  /** The first instruction, and how many. The default is the whole module. */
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
  /** For a variable without a name, that of its block. */
  blockName?: string;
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
  /** That struct's size in bytes, up to the end of the member that ends last, if the layout settles it. */
  layoutSize?: number;
  /** Where it is in `sources()`: `file` is an index, and `line` counts the lines of that file's text if it has any. */
  source?: { file: number; line: number; column: number };
  /**
   * The same place as the compiler numbers it, which differs after `#line`. `text` is that line, cut with `…` past 240
   * bytes. It is absent if the module embeds no text, or if the place is `unmatched`: no one line of the text is it.
   */
  statedSource?: { file: string; line: number; text?: string; unmatched?: true };
  useCount: number;
}

export interface Use {
  instruction: number;
  function?: number;
}

export interface SearchHit {
  kind: "name" | "id" | "opcode" | "string" | "enumerant" | "number";
  /** For a name, the definition of what has it. An `OpEntryPoint` is a hit too, after its function. */
  instruction: number;
  id?: number;
  text: string;
  /** The member that has the name, of the struct that `instruction` declares. */
  member?: number;
  /** Set if the name is that of the block of a variable that has none itself. */
  isBlockName?: true;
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
  /** Empty for text that is embedded without a name. */
  name: string;
  language?: string;
  /** Absent when the module names the file and does not embed it. */
  text?: string;
  /** Set on a second entry, without text, for the lines of an embedded file that cannot be matched with its text. */
  unmatched?: true;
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
  /**
   * The ids, names, constants, opcodes, enumerants and strings that match, best first, whatever their case. It gives 50
   * unless there is a `limit`, from the hit numbered `start` on.
   */
  search(query: string, options?: { start?: number; limit?: number }): SearchHit[];
  /** How many hits `search` has in all. */
  countHits(query: string): number;
  overview(): Overview;
  sources(): SourceFile[];
}

const listingModes = ["friendly", "raw", "inline"] as const;

export function inspectMethods(handle: Handle): InspectMethods {
  const checked = (id: number) => wholeNumber(id, "id");
  return {
    listing: ({ start = 0, count = 0xffffffff, mode = "friendly" } = {}) =>
      handle.call((core, module) =>
        core.listing(
          module,
          wholeNumber(start, "start"),
          wholeNumber(count, "count"),
          choice(mode, listingModes, "mode"),
        ),
      ),
    instruction: (index) => handle.json((core, module) => core.instruction(module, wholeNumber(index, "instruction"))),
    definition: (id) => handle.call((core, module) => core.definition(module, checked(id))),
    uses: (id) => handle.call((core, module) => core.uses(module, checked(id))),
    labels: (ids) => handle.call((core, module) => ids.map((id) => core.label(module, checked(id)))),
    idOf: (label) => handle.call((core, module) => core.idOf(module, String(label))) || undefined,
    search: (query, { start = 0, limit = 50 } = {}) =>
      handle.call((core, module) =>
        core.search(module, String(query).trim(), wholeNumber(start, "start"), wholeNumber(limit, "limit")),
      ),
    countHits: (query) => handle.call((core, module) => core.countHits(module, String(query).trim())),
    overview: () => handle.json((core, module) => core.overview(module)),
    sources: () => handle.json((core, module) => core.sources(module)),
  };
}
