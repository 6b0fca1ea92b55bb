import { replyText, startCore } from "./core.ts";
import type { Handle } from "./handle.ts";
import type { Module } from "./module.ts";

export interface Decision {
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
  decisions: Decision[];
  /** Covers every instruction of both modules once, in the order of a side-by-side view. */
  changes: Change[];
}

export interface TransformMethods {
  /** Runs the passes in order. This module is untouched; the caller disposes of the new one. */
  transform(passes: string[]): { module: Module; steps: TransformStep[] };
}

/** A pass that `transform` takes. The package exports `passes(): Promise<PassInfo[]>`. */
export interface PassInfo {
  name: string;
  summary: string;
}

export async function passes(): Promise<PassInfo[]> {
  const core = await startCore();
  return JSON.parse(replyText(core, core.passes()));
}

/** @internal */
export function transformMethods(handle: Handle): TransformMethods {
  return { transform: (names) => handle.call((core, module) => core.transform(module, names)) };
}
