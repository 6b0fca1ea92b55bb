import { type Diagnostic, diagnosticMethods } from "./diagnostics.ts";
import { SpirvError } from "./error.ts";
import type { Handle } from "./handle.ts";
import type { Change } from "./transform.ts";
import type { ValidationOptions } from "./validation-options.ts";

export interface DiffOptions {
  /** Leaves out names, lines, source text and debug information. */
  ignoreDebug?: boolean;
  /** Validates both modules, with these options, and adds to the summary the problems that appeared or went. */
  validation?: ValidationOptions;
}

/** `before` and `after` are instructions. One is absent if the instruction is added or removed. */
export interface InstructionChange {
  kind: "added" | "removed" | "changed" | "moved";
  before?: number;
  after?: number;
  /** Of a move: how many instructions, from this one on, moved together and are otherwise the same. */
  count?: number;
}

/** One thing that differs, in the terms of the shader's user. */
export interface DiffFinding extends Omit<InstructionChange, "count"> {
  topic:
    | "module"
    | "capability"
    | "extension"
    | "entry point"
    | "binding"
    | "layout"
    | "constant"
    | "function"
    | "problem";
  /** Such as `%camera`, `Float64` or a problem's message. */
  subject: string;
  was?: string;
  now?: string;
}

export interface Diff {
  /** False if there is any change, or the modules' versions or unreadable last words differ. */
  same: boolean;
  summary: DiffFinding[];
  /** With the ids mapped, every instruction that is not here has an equal in the other module. */
  changes: InstructionChange[];
  ids: [before: number, after: number][];
  /** Covers each compared instruction of both modules once, in the order of a side-by-side view. */
  runs: Change[];
}

/** A problem has stayed if it has the same code on the partner of its instruction. */
function problemFindings(before: Diagnostic[], after: Diagnostic[], runs: Change[]): DiffFinding[] {
  const faulted = new Set(before.map(({ instruction }) => instruction));
  const origins = new Map<number | undefined, number>();
  for (const run of runs) {
    if (run.before === undefined || run.after === undefined) continue;
    for (let at = 0; at < run.count; at++)
      if (faulted.has(run.before + at)) origins.set(run.after + at, run.before + at);
  }
  const unmatched = new Map<string, Diagnostic[]>();
  for (const problem of before) {
    const key = `${problem.code} ${problem.instruction}`;
    if (!unmatched.get(key)?.push(problem)) unmatched.set(key, [problem]);
  }
  const appeared = after.filter(({ code, instruction }) => {
    const origin = instruction === undefined ? undefined : (origins.get(instruction) ?? "new");
    return !unmatched.get(`${code} ${origin}`)?.pop();
  });
  const finding = (kind: "added" | "removed", { message, instruction }: Diagnostic): DiffFinding => ({
    kind,
    ...(instruction !== undefined && { [kind === "added" ? "after" : "before"]: instruction }),
    topic: "problem",
    subject: message,
  });
  return [
    ...appeared.map((problem) => finding("added", problem)),
    ...[...unmatched.values()].flat().map((problem) => finding("removed", problem)),
  ];
}

export function compareModules(before: Handle, after: Handle | undefined, options: DiffOptions = {}): Diff {
  if (!after) throw new SpirvError("bad-argument", "diff takes a module that this package has loaded.");
  if (after.core !== before.core) {
    throw new SpirvError(
      "bad-argument",
      "One of these modules was loaded before a failure. Load it again to compare it.",
    );
  }
  const found = before.call((core, left) =>
    after.call((_, right) => core.diff(left, right, Boolean(options.ignoreDebug))),
  );
  const { changes, runs, summary }: Diff = found;
  const words: Uint32Array = found.ids;
  const ids: Diff["ids"] = [];
  for (let at = 0; at < words.length; at += 2) ids.push([words[at] as number, words[at + 1] as number]);
  before.core.releaseReply();

  const same = changes.length === 0 && summary.every(({ topic }) => topic !== "module");
  const problems = (handle: Handle) => diagnosticMethods(handle).diagnostics(options.validation);
  const more = options.validation ? problemFindings(problems(before), problems(after), runs) : [];
  return { same, summary: [...summary, ...more], changes, ids, runs };
}
