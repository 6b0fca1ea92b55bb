import type { InstructionDetails, Wgsl, WgslSpan } from "spirv-inspector";
import { inSlices } from "../../ui/slices.ts";
import { lastAtMost } from "../../ui/sorted.ts";

/** Where a hoisted value's variable is declared, assigned and used, by line. */
export interface Life {
  id: number;
  first: number;
  last: number;
  roles: Map<number, Set<WgslSpan["role"]>>;
}

/** Generated WGSL, indexed by line. Lines count from 0. */
export class Program {
  readonly #lineStarts = [0];
  /** Sorted by start, outer ones first. */
  readonly #spans: WgslSpan[];
  readonly #spanStarts: Int32Array;
  /** By instruction, its first span. A use counts only if it has no other. */
  readonly #firstSpans: (WgslSpan | undefined)[];
  readonly #hoisted = new Set<number | undefined>();
  readonly #unsupported = new Map<number, string>();
  /** The instructions that WGSL cannot express, by the reason. */
  readonly refusals = new Map<string, number[]>();

  private constructor(
    readonly wgsl: Wgsl,
    instructionCount: number,
  ) {
    this.#firstSpans = new Array(instructionCount);
    this.#spans = wgsl.spans;
    this.#spanStarts = new Int32Array(wgsl.spans.length);
  }

  static async of(wgsl: Wgsl, instructionCount: number): Promise<Program> {
    const program = new Program(wgsl, instructionCount);
    await inSlices(wgsl.code.matchAll(/\n(?!$)/g), ({ index }) => program.#lineStarts.push(index + 1));
    await inSlices(wgsl.spans, (span, index) => {
      const { start, instruction, id, role } = span;
      program.#spanStarts[index] = start;
      const first = program.#firstSpans[instruction];
      if (!first || (first.role === "use" && role !== "use")) program.#firstSpans[instruction] = span;
      if (role === "hoisted-declaration") program.#hoisted.add(id);
    });
    await inSlices(wgsl.unsupported, ({ instruction, reason }) => {
      program.#unsupported.set(instruction, reason);
      if (!program.refusals.has(reason)) program.refusals.set(reason, []);
      program.refusals.get(reason)?.push(instruction);
    });
    return program;
  }

  get lineCount(): number {
    return this.#lineStarts.length;
  }

  lengthOf(line: number): number {
    return (this.#lineStarts[line + 1] ?? this.wgsl.code.length) - (this.#lineStarts[line] ?? 0);
  }

  /** A line's text, and the spans that start on it, outer ones first. */
  line(index: number) {
    const start = this.#lineStarts[index] ?? 0;
    const end = start + this.lengthOf(index);
    const spans = this.#spans
      .slice(lastAtMost(this.#spanStarts, start - 1), lastAtMost(this.#spanStarts, end - 1) + 1)
      .filter((span) => span.start >= start && span.start < end);
    const unsupported = [...new Set(spans.flatMap(({ instruction }) => this.#unsupported.get(instruction) ?? []))];
    return { start, text: this.wgsl.code.slice(start, end).trimEnd(), spans, unsupported };
  }

  /** The line that states an instruction. A label or a merge has none, so it gives that of what follows it. */
  lineOf({ instruction, function: holder }: InstructionDetails): number | undefined {
    const end = holder === undefined ? instruction + 1 : this.#firstSpans.length;
    for (let next = instruction; next < end; next++) {
      const span = this.#firstSpans[next];
      if (span) return lastAtMost(this.#lineStarts, span.start);
    }
    return undefined;
  }

  isHoisted(id: number | undefined): id is number {
    return this.#hoisted.has(id);
  }

  lifeOf(id: number): Life {
    const roles: Life["roles"] = new Map();
    for (const span of this.#spans) {
      if (span.id !== id) continue;
      const line = lastAtMost(this.#lineStarts, span.start);
      roles.set(line, (roles.get(line) ?? new Set<WgslSpan["role"]>()).add(span.role));
    }
    const lines = [...roles.keys()];
    return { id, roles, first: lines[0] ?? 0, last: lines.at(-1) ?? 0 };
  }
}
