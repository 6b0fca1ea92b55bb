import type { Wgsl, WgslOptions, WgslSpan } from "spirv-inspector";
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
  readonly #hoisted = new Set<number | undefined>();
  readonly #unsupported = new Map<number, string>();

  private constructor(
    readonly wgsl: Wgsl,
    readonly options: WgslOptions,
  ) {
    this.#spans = wgsl.spans;
    this.#spanStarts = new Int32Array(wgsl.spans.length);
  }

  /** `options` are those with which it was translated. */
  static async of(wgsl: Wgsl, options: WgslOptions): Promise<Program> {
    const program = new Program(wgsl, options);
    await inSlices(wgsl.code.matchAll(/\n(?!$)/g), ({ index }) => program.#lineStarts.push(index + 1));
    await inSlices(wgsl.spans, ({ start, id, role }, index) => {
      program.#spanStarts[index] = start;
      if (role === "hoisted-declaration") program.#hoisted.add(id);
    });
    await inSlices(wgsl.unsupported, ({ instructions, reason }) => {
      for (const instruction of instructions) program.#unsupported.set(instruction, reason);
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

  /** The lines on which an instruction's text starts. A hoisted declaration is far from where it runs, so comes last. */
  linesOf(instruction: number): number[] {
    const own = this.#spans.filter((span) => span.instruction === instruction);
    const lineOf = ({ start }: WgslSpan) => lastAtMost(this.#lineStarts, start);
    const declared = own.filter(({ role }) => role === "hoisted-declaration").map(lineOf);
    return [...new Set(own.map(lineOf).filter((line) => !declared.includes(line))), ...declared];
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
