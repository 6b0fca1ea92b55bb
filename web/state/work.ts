import { Cancelled } from "../core/core.ts";
import type { RemoteModule, Step } from "../core/remote-module.ts";
import { messageOf } from "./notices.ts";

/** The passes that the user asked for, and the lists that Undo goes back through. */
export interface Plan {
  passes: string[];
  earlierPasses: string[][];
}

/** What running a plan gave. A pass that refuses stays in the plan, to be tried again when the module changes. */
export interface Run {
  steps: Step[];
  refusal?: { pass: string; reason: string; cancelled: boolean };
}

/** A module, what a pipeline of passes made of it, and which of those the panes show. */
export interface Work extends Plan, Run {
  /** Of the open module in the workspace. */
  id: string;
  name: string;
  original: RemoteModule;
  /** 0 is the original; n is the result of `steps[n - 1]`. */
  shown: number;
}

export const modulesOf = ({ original, steps }: Work) => [original, ...steps.map((step) => step.module)];

export const moduleAt = (work: Work, index: number) => work.steps[index - 1]?.module ?? work.original;

export const samePasses = (a: string[], b: string[]) => a.join() === b.join();

export const replanned = ({ passes, earlierPasses }: Plan, next: string[]): Plan =>
  samePasses(passes, next) ? { passes, earlierPasses } : { passes: next, earlierPasses: [...earlierPasses, passes] };

/** How many of the steps a pipeline of these passes begins with. */
export function sharedSteps(steps: Step[], passes: string[]): number {
  const differs = steps.findIndex((step, index) => step.pass !== passes[index]);
  return differs < 0 ? steps.length : differs;
}

/** Runs those passes that `done` has not, up to the first that refuses. Gives the passes with `optimize` spelled out. */
export async function runPasses(
  original: RemoteModule,
  wanted: string[],
  done: Step[] = [],
): Promise<Run & Pick<Plan, "passes">> {
  const sequence = wanted.includes("optimize") ? await original.optimizeSequence() : [];
  const passes = wanted.flatMap((pass) => (pass === "optimize" ? sequence : [pass]));
  const steps = done.slice(0, sharedSteps(done, passes));
  for (const pass of passes.slice(steps.length)) {
    try {
      steps.push(await (steps.at(-1)?.module ?? original).transform(pass));
    } catch (error) {
      return { passes, steps, refusal: { pass, reason: messageOf(error), cancelled: error instanceof Cancelled } };
    }
  }
  return { passes, steps, refusal: undefined };
}

/** Frees the modules of `old` that `next` has no use for. */
export function releaseWork(old: Work, next?: Work): void {
  const kept = new Set(next && modulesOf(next));
  for (const module of modulesOf(old)) if (!kept.has(module)) module.release();
}
