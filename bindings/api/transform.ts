import type { Handle as NativeHandle } from "../../build/wasm/spirv-inspector.js";
import { type Core, replyText, startCore } from "./core.ts";
import { SpirvError } from "./error.ts";
import { Handle } from "./handle.ts";

export interface Decision {
  /** In the step's input. 0 for something that has no id, such as a line instruction or the id bound. */
  id: number;
  changed: boolean;
  reason: string;
  /** The instruction that it is about, in the step's input. */
  instruction?: number;
}

/** A run of `count` instructions, from index `before` in a step's input and `after` in its output. */
export interface Change {
  kind: "same" | "changed" | "moved" | "added" | "removed";
  /** Absent when added. */
  before?: number;
  /** Absent when removed. */
  after?: number;
  count: number;
}

export interface TransformStep {
  pass: string;
  /** Whether the step's output differs from its input. */
  changed: boolean;
  decisions: Decision[];
  /** Covers every instruction of both modules once, in the order of a side-by-side view. */
  changes: Change[];
}

/** A pass that `transform` takes. */
export interface PassInfo {
  name: string;
  summary: string;
}

/** Four words in `rows` for each decision, and then for each change. */
interface StepReply {
  output?: NativeHandle;
  decisionCount: number;
  sentences: Uint8Array;
  rows: Uint32Array;
}

function passList(core: Core): PassInfo[] {
  return JSON.parse(replyText(core, core.passes()));
}

/** The passes, in an order that suits running them all. */
export async function passes(): Promise<PassInfo[]> {
  return passList(await startCore());
}

function optimizingPasses(core: Core): string[] {
  return JSON.parse(replyText(core, core.optimizingPasses()));
}

/** The passes that `optimize` stands for in `transform`, in order. */
export async function optimizeSequence(): Promise<string[]> {
  return optimizingPasses(await startCore());
}

function passesNamed(core: Core, names: string[]): { name: string; index: number }[] {
  if (!Array.isArray(names)) throw new SpirvError("bad-argument", "transform takes an array of pass names.");
  const known = passList(core).map(({ name }) => name);
  const expanded = Array.from(names).flatMap((name) => (name === "optimize" ? optimizingPasses(core) : [name]));
  return expanded.map((name) => {
    if (known.includes(name)) return { name, index: known.indexOf(name) };
    throw new SpirvError(
      "unknown-pass",
      `There is no pass ${JSON.stringify(name)}. The passes are ${known.join(", ")}, and optimize for a sequence of them.`,
    );
  });
}

const changeKinds = ["same", "changed", "moved", "added", "removed"] as const;
const none = 0xffffffff;

function readStep(core: Core, pass: string, reply: StepReply): TransformStep {
  const rows = reply.rows.slice();
  const reasons = replyText(core, reply.sentences).split("\0");
  const word = (at: number) => rows[at] as number;
  const decisions: Decision[] = [];
  const changes: Change[] = [];
  let at = 0;
  for (; at < 4 * reply.decisionCount; at += 4) {
    const [id, changed, reason] = [word(at), word(at + 1) !== 0, reasons[word(at + 2)] as string];
    const instruction = word(at + 3);
    decisions.push(instruction === none ? { id, changed, reason } : { id, changed, reason, instruction });
  }
  for (; at < rows.length; at += 4) {
    const kind = changeKinds[word(at)] as Change["kind"];
    const [before, after, count] = [word(at + 1), word(at + 2), word(at + 3)];
    if (before === none) changes.push({ kind, after, count });
    else changes.push(after === none ? { kind, before, count } : { kind, before, after, count });
  }
  return { pass, changed: reply.output !== undefined, decisions, changes };
}

export function runPasses(input: Handle, names: string[]): { output: Handle; steps: TransformStep[] } {
  const { core } = input;
  const steps: TransformStep[] = [];
  let latest: Handle | undefined;
  try {
    for (const { name, index } of passesNamed(core, names)) {
      const reply: StepReply = (latest ?? input).call((_, module) => core.runPass(module, index));
      steps.push(readStep(core, name, reply));
      if (reply.output) {
        latest?.dispose();
        latest = new Handle(core, reply.output);
      }
    }
  } catch (error) {
    latest?.dispose();
    throw error;
  }
  latest ??= new Handle(
    core,
    input.call((_, module) => core.copyModule(module)),
  );
  return { output: latest, steps };
}
