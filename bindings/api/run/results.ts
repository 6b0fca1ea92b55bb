// Completes what the core reports of a run: source lines for its findings, and values for its steps.
import { type ListedType, linkTypes } from "./ports.ts";
import { readAt } from "./read.ts";
import type { RunFinding, RunOccasion, RunResult, RunStep, RunTrace, RunType, RunValue } from "./types.ts";

type RecordedStep = Omit<RunStep, "type"> & { type?: number; words?: number[]; undefinedWords?: number[] };

export interface Reported extends Pick<RunResult, "finished" | "findings" | "steps"> {
  trace?: Omit<RunTrace, "steps"> & { steps: RecordedStep[]; types: ListedType[] };
}

const scratch = new Uint32Array(64);
const scratchView = new DataView(scratch.buffer);

/** `undefinedWords` has a bit for each word. */
export function valueOfWords(type: RunType, words: number[], undefinedWords?: number[]): RunValue {
  scratch.set(words);
  const isDefined = undefinedWords && ((at: number) => (((undefinedWords[at >> 7] as number) >>> (at >> 2)) & 1) === 0);
  return readAt(type, scratchView, 0, isDefined);
}

function roleOf({ code, related }: RunFinding): string {
  if (code === "data-race") return "the other access";
  if (code === "undefined-value") return "where it came from";
  if (code === "divergent-barrier")
    return related?.instruction === undefined ? "one that has ended" : "where another waits";
  return related?.invocation ? "where the result is used" : "the index";
}

export function completed(
  { trace, ...reported }: Reported,
  sourceOf: (instruction: number) => RunOccasion["source"],
): Omit<RunResult, "buffers" | "outputs"> {
  for (const finding of reported.findings) if (finding.related) finding.related.role = roleOf(finding);
  for (const occasion of reported.findings.flatMap((finding): RunOccasion[] => [finding, finding.related ?? {}])) {
    const source = occasion.instruction === undefined ? undefined : sourceOf(occasion.instruction);
    if (source) occasion.source = source;
  }
  if (!trace) return reported;
  const { types: listed, steps, ...rest } = trace;
  const types = linkTypes(listed);
  const withValue = ({ type = 0, words, undefinedWords, ...step }: RecordedStep): RunStep =>
    words
      ? Object.assign(step, { type: types[type], value: valueOfWords(types[type] as RunType, words, undefinedWords) })
      : step;
  // The core gives how many steps it had recorded, and it records an instruction either just before or just after it.
  for (const finding of reported.findings) {
    const { step: recorded = -1, instruction } = finding;
    let step = recorded === steps.length && !rest.complete ? -1 : recorded;
    while (step >= 0 && steps[step]?.instruction !== instruction) step--;
    if (step >= 0) finding.step = step;
    else delete finding.step;
  }
  return { ...reported, trace: { ...rest, steps: steps.map(withValue) } };
}
