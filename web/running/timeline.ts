// The recorded steps of one invocation, indexed for what a debugger asks. Nothing runs here, so back is as easy as on.
import type { Invocation, RunFinding, RunStep, RunTrace, SourceFile } from "spirv-inspector";
import { valueText } from "../../bindings/run-text.ts";
import type { Stride } from "../state/debugging.ts";
import { lastAtMost } from "../ui/sorted.ts";

export interface Variable {
  label: string;
  /** The function that it is local to. */
  owner?: number;
}

export interface BlockVisits {
  count: number;
  /** Those that ran it last time. */
  lanes: number;
  from: Set<number>;
}

/** For each instruction, a number for its file and line, or 0. */
function lineKeys(files: SourceFile[], instructionCount: number): Float64Array {
  const keys = new Float64Array(instructionCount);
  for (const [file, { lines }] of files.entries()) {
    for (const { line, instruction, count } of lines)
      keys.fill(file * 2 ** 32 + line, instruction, instruction + count);
  }
  return keys;
}

export const stepText = ({ type, value }: RunStep) => type && valueText(type, value);

export class Timeline {
  readonly steps: RunStep[];
  readonly invocation: Invocation;
  /** The last step of each stretch that stays on one source line. */
  readonly #lineEnds: number[] = [];
  readonly #stepsOf = new Map<number, number[]>();

  constructor(
    readonly trace: RunTrace,
    /** Only this invocation's. */
    readonly findings: RunFinding[],
    private readonly variables: Map<number, Variable>,
    files: SourceFile[],
    instructionCount: number,
  ) {
    this.steps = trace.steps;
    this.invocation = trace.subgroup[trace.lane] as Invocation;
    const keys = lineKeys(files, instructionCount);
    let last: RunStep | undefined;
    for (const [index, step] of this.steps.entries()) {
      const { instruction, depth, block } = step;
      this.#stepsOf.get(instruction)?.push(index) ?? this.#stepsOf.set(instruction, [index]);
      if (!keys[instruction] || block !== undefined) continue;
      if (last?.depth === depth && keys[last.instruction] === keys[instruction]) this.#lineEnds.pop();
      this.#lineEnds.push(index);
      last = step;
    }
  }

  get hasLines(): boolean {
    return this.#lineEnds.length > 0;
  }

  stepsOf(instruction: number): number[] {
    return this.#stepsOf.get(instruction) ?? [];
  }

  /** The last time that an instruction ran, up to a step. */
  latest(instruction: number, upTo: number): number | undefined {
    const all = this.stepsOf(instruction);
    return (all[0] ?? Infinity) <= upTo ? all[lastAtMost(all, upTo)] : undefined;
  }

  /** What a step loads or stores, as in `lights[2].colour`. A GLSL block with no name of its own adds nothing. */
  placeOf({ variable, path = "" }: RunStep): string | undefined {
    const label = this.variables.get(variable ?? 0)?.label;
    return label && `${label}${path}`.replace(/^_(_\d+)?\./, "");
  }

  /** Where a move from a step ends. With nothing to stop at, that is the first or the last step. */
  destination(from: number, stride: Stride, direction: 1 | -1, byLine: boolean, breakpoints: number[]): number {
    const lineEnd = (step: number) =>
      byLine
        ? (this.#lineEnds[lastAtMost(this.#lineEnds, step - 1) + Number((this.#lineEnds[0] ?? 0) < step)] ?? step)
        : step;
    const stops =
      stride === "continue"
        ? [
            ...breakpoints.flatMap((at) => this.stepsOf(at).map(lineEnd)),
            ...this.findings.flatMap(({ step }) => step ?? []),
          ].sort((a, b) => a - b)
        : byLine && this.hasLines
          ? this.#lineEnds
          : [...this.steps.keys()];
    const depth = this.steps[from]?.depth ?? 0;
    const deepest = stride === "over" ? depth : stride === "out" ? depth - 1 : Infinity;
    const fits = (stop: number) => (stop - from) * direction > 0 && (this.steps[stop] as RunStep).depth <= deepest;
    return direction > 0 ? (stops.find(fits) ?? this.steps.length - 1) : (stops.findLast(fits) ?? 0);
  }

  /** A step, and then the calls that it is inside, from the innermost out. */
  callsAt(index: number): number[] {
    const calls = [index];
    for (let at = index, depth = this.steps[index]?.depth ?? 0; depth > 0 && at >= 0; at--) {
      if (this.steps[at]?.depth !== depth - 1) continue;
      calls.push(at);
      depth--;
    }
    return calls;
  }

  /** For each part of each variable that is in scope, the step that last read or wrote it. The latest is first. */
  variablesAt(index: number, functions: Set<number | undefined>): number[] {
    const latest = new Map<string, number>();
    for (let at = index; at >= 0; at--) {
      const { variable, path = "", type } = this.steps[at] as RunStep;
      if (variable === undefined || !type) continue;
      const owner = this.variables.get(variable)?.owner;
      const key = `${variable}${path}`;
      if (latest.has(key) || (owner !== undefined && !functions.has(owner))) continue;
      const wholes = [...key.matchAll(/[.[]/g)].map((step) => key.slice(0, step.index));
      if (!wholes.some((whole) => latest.has(whole))) latest.set(key, at);
    }
    return [...latest.values()];
  }

  /** The blocks that have run up to a step, and the one that it is in. */
  blocksAt(index: number): { visits: Map<number, BlockVisits>; current: number | undefined } {
    const visits = new Map<number, BlockVisits>();
    /** By depth of calls. */
    const open: (number | undefined)[] = [];
    for (let at = 0; at <= index; at++) {
      const { block, depth, lanes } = this.steps[at] as RunStep;
      open.length = depth + 1;
      if (block === undefined) continue;
      const { count, from } = visits.get(block) ?? { count: 0, from: new Set<number>() };
      const before = open[depth];
      visits.set(block, { count: count + 1, lanes, from: before === undefined ? from : from.add(before) });
      open[depth] = block;
    }
    return { visits, current: open.at(-1) };
  }
}
