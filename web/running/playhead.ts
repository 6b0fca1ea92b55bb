// One step of a timeline, as the panes see it, and the ways to start debugging.
import type { RunStep } from "spirv-inspector";
import { breakpointsState, debugState, type LineNote, type Playhead, type Stride } from "../state/debugging.ts";
import { type Store, useStore } from "../state/store.ts";
import { type Setup, timelineOf } from "./runs.ts";
import { stepText, type Timeline } from "./timeline.ts";

const mostValuesOnLine = 4;

export class TimelinePlayhead implements Playhead {
  readonly step: RunStep;

  constructor(
    private readonly store: Store,
    readonly setup: Setup,
    readonly timeline: Timeline,
    readonly index: number,
    private readonly breakpoints: number[],
  ) {
    this.step = timeline.steps[index] as RunStep;
  }

  /** A line that stores shows what it stored, and any other the last value that it computed. */
  noteOn(line: number[]): LineNote {
    const { timeline } = this;
    const stepAt = (index: number) => timeline.steps[index] as RunStep;
    const ran = [...new Set(line.flatMap((instruction) => timeline.latest(instruction, this.index) ?? []))]
      .filter((index) => stepAt(index).type)
      .sort((a, b) => a - b);
    const stores = new Map(
      ran.filter((index) => stepAt(index).stores).map((index) => [timeline.placeOf(stepAt(index)), index]),
    );
    const values = (stores.size > 0 ? [...stores.values()].slice(-mostValuesOnLine) : ran.slice(-1)).map((index) => {
      const step = stepAt(index);
      const text = `${step.stores ? `${timeline.placeOf(step) ?? "?"} = ` : ""}${stepText(step)}`;
      return { text, step: index, isOld: step.depth === this.step.depth && step.instruction > this.step.instruction };
    });
    const marked = line.filter((instruction) => this.breakpoints.includes(instruction));
    const isMet = marked.some((instruction) => timeline.stepsOf(instruction).length > 0);
    return {
      isCurrent: line.includes(this.step.instruction),
      breakpoint: isMet ? "set" : marked.length > 0 ? "idle" : undefined,
      values,
    };
  }

  toggleBreakpoint(line: number[]): void {
    const others = this.breakpoints.filter((instruction) => !line.includes(instruction));
    const first = line.find((instruction) => this.timeline.stepsOf(instruction).length > 0) ?? line[0];
    const adds = others.length === this.breakpoints.length && first !== undefined;
    this.store.setState(
      breakpointsState,
      { at: adds ? [...others, first] : others },
      this.setup.module.instructionCount,
    );
  }

  goTo(step: number): void {
    this.store.setState(debugState, { step }, this.setup.entryPoint);
  }

  // From the state, since a key may repeat sooner than a new playhead is made.
  move(stride: Stride, direction: 1 | -1): void {
    const { step, byLine } = this.store.stateOf(debugState, this.setup.entryPoint);
    const from = Math.min(step, this.timeline.steps.length - 1);
    this.goTo(this.timeline.destination(from, stride, direction, byLine, this.breakpoints));
  }

  jumpTo(step: number): void {
    void debug(this.store, this.setup, this.timeline.invocation, () => step);
  }

  /** Goes to another invocation, at the same turn of the same instruction if it has one. */
  switchTo(invocation: number[]): void {
    const { instruction } = this.step;
    const turn = this.timeline.stepsOf(instruction).indexOf(this.index);
    void debug(this.store, this.setup, invocation, (other) =>
      other
        .stepsOf(instruction)
        .slice(0, turn + 1)
        .at(-1),
    );
  }
}

export function usePlayhead(): TimelinePlayhead | undefined {
  const playhead = useStore().playhead.value;
  return playhead instanceof TimelinePlayhead ? playhead : undefined;
}

/** Debugs an invocation, from the step that `find` gives or else from its first. */
export async function debug(
  store: Store,
  setup: Setup,
  invocation: number[],
  find?: (timeline: Timeline) => number | undefined,
): Promise<void> {
  try {
    const timeline = await timelineOf(setup, invocation);
    if (store.module.peek() !== setup.module) return;
    const step = find?.(timeline) ?? 0;
    // Selecting first leaves the place, with its step, for Back.
    await store.selectInstruction(timeline.steps[step]?.instruction ?? -1);
    store.setState(debugState, { invocation, step, showsInputs: false }, setup.entryPoint);
  } catch (error) {
    store.report("Could not debug that", error);
  }
}
