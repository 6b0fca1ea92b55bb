// What every pane needs to know of the invocation that is being stepped through. web/running does the stepping.
import { declareModuleSetting, declareViewState } from "./declared.ts";
import { flag, listOf, optional, whole } from "./fields.ts";

/** About one entry point, by its index. Nothing is being debugged while there is no invocation. */
export const debugState = declareViewState("debug", {
  invocation: optional(listOf(whole())),
  step: whole(),
  byLine: flag(),
  /** Whether the Run view shows the inputs in place of the step. */
  showsInputs: flag(),
});

/** About a module of one length, since these are indexes of instructions. */
export const breakpointsState = declareModuleSetting("breakpoints", { at: listOf(whole()) });

/** How far one move goes: into calls, over them, out of this one, or on to a breakpoint or a finding. */
export type Stride = "into" | "over" | "out" | "continue";

/** What a line of code shows of the run. */
export interface LineNote {
  isCurrent: boolean;
  /** `idle` if the invocation never comes to it. */
  breakpoint?: "set" | "idle";
  /** The values that it last gave, each with the step that did. An old one is from an earlier turn or call. */
  values: { text: string; step: number; isOld: boolean }[];
}

/** One step of one invocation. Each move makes a new one. A line is given as the instructions that it stands for. */
export interface Playhead {
  noteOn(line: number[]): LineNote;
  toggleBreakpoint(line: number[]): void;
  move(stride: Stride, direction: 1 | -1): void;
  /** Back returns from a jump, as it does from a link. */
  jumpTo(step: number): void;
}

/** The name of each move, forward and back, and its key. With Shift, the key goes back. */
export const strides: Record<Stride, { forward: string; back: string; key: string }> = {
  into: { forward: "Step", back: "Step back", key: "i" },
  over: { forward: "Step over calls", back: "Step back over calls", key: "v" },
  out: { forward: "Step out of this call", back: "Step back out of this call", key: "x" },
  continue: { forward: "Continue to a breakpoint", back: "Go back to a breakpoint", key: "r" },
};
