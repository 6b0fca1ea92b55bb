import { type Core, replyText, startCore } from "./core.ts";
import { SpirvError } from "./error.ts";
import { Handle } from "./handle.ts";
import { createModule, type Module } from "./module.ts";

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

export interface TransformMethods {
  /**
   * Runs the passes in order. This module is untouched; the caller disposes of the new one. Throws `SpirvError` if a
   * pass cannot finish.
   */
  transform(passes: string[]): { module: Module; steps: TransformStep[] };
}

/** A pass that `transform` takes. */
export interface PassInfo {
  name: string;
  summary: string;
}

function passList(core: Core): PassInfo[] {
  return JSON.parse(replyText(core, core.passes()));
}

/** The passes, in an order that suits running them all. */
export async function passes(): Promise<PassInfo[]> {
  return passList(await startCore());
}

function passIndexes(core: Core, names: string[]): number[] {
  if (!Array.isArray(names)) throw new SpirvError("bad-argument", "transform takes an array of pass names.");
  const known = passList(core).map(({ name }) => name);
  return Array.from(names, (name) => {
    if (known.includes(name)) return known.indexOf(name);
    throw new SpirvError(
      "unknown-pass",
      `There is no pass ${JSON.stringify(name)}. The passes are ${known.join(", ")}.`,
    );
  });
}

function transform(input: Handle, names: string[]): ReturnType<TransformMethods["transform"]> {
  const { core } = input;
  const steps: TransformStep[] = [];
  let latest: Handle | undefined;
  try {
    for (const pass of passIndexes(core, names)) {
      const { step, output } = (latest ?? input).call((_, module) => core.runPass(module, pass));
      if (output) {
        latest?.dispose();
        latest = new Handle(core, output);
      }
      steps.push(JSON.parse(replyText(core, step)));
    }
  } catch (error) {
    latest?.dispose();
    throw error;
  }
  latest ??= new Handle(
    core,
    input.call((_, module) => core.copyModule(module)),
  );
  return { module: createModule(latest), steps };
}

export function transformMethods(handle: Handle): TransformMethods {
  return { transform: (names) => transform(handle, names) };
}
