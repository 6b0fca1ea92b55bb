import { batch, computed, signal } from "@preact/signals";
import type { RemoteModule, Step } from "../core/remote-module.ts";
import { createNavigation } from "./navigation.ts";
import type { Notices } from "./notices.ts";
import { type Bookmark, findPlace } from "./place.ts";

/** A module, what a pipeline of passes made of it, and which of those the panes show. */
export interface Work {
  name: string;
  original: RemoteModule;
  steps: Step[];
  /** 0 is the original; n is the result of `steps[n - 1]`. */
  shown: number;
}

export const modulesOf = ({ original, steps }: Work) => [original, ...steps.map((step) => step.module)];

export const moduleAt = (work: Work, index: number) => work.steps[index - 1]?.module ?? work.original;

export const passesOf = (work: Work) => work.steps.map((step) => step.pass);

/** Holds the open work, and swaps it and the selection in one go, so that no pane sees one without the other. */
export function createDesk(notices: Notices) {
  const work = signal<Work>();
  const module = computed(() => work.value && moduleAt(work.value, work.value.shown));
  const navigation = createNavigation(module, notices);
  let lastTurn: Promise<unknown> = Promise.resolve();

  return {
    work,
    module,
    navigation,

    /** Changes to the work run one after another, each seeing what the last one left. */
    inTurn<Value>(change: () => Promise<Value>): Promise<Value> {
      const turn = lastTurn.then(change);
      lastTurn = turn.catch(() => {});
      return turn;
    },

    /** Runs passes on from `done`. A pass that refuses is reported, and the pipeline ends before it. */
    async runPasses(original: RemoteModule, passes: string[], done: Step[] = []): Promise<Step[]> {
      const steps = [...done];
      for (const pass of passes.slice(done.length)) {
        try {
          steps.push(await (steps.at(-1)?.module ?? original).transform(pass));
        } catch (error) {
          notices.report(`${pass} changed nothing`, error);
          break;
        }
      }
      return steps;
    },

    async show(next: Work, bookmark: Bookmark, also: { carry?(instruction: number): number; set?(): void } = {}) {
      const shown = Math.min(next.shown, next.steps.length);
      const place = await findPlace(moduleAt(next, shown), bookmark);
      const previous = work.peek();
      batch(() => {
        work.value = { ...next, shown };
        navigation.arrive(place, also.carry);
        also.set?.();
      });
      const kept = new Set(modulesOf(next));
      for (const old of previous ? modulesOf(previous) : []) if (!kept.has(old)) old.release();
    },
  };
}

export type Desk = ReturnType<typeof createDesk>;
