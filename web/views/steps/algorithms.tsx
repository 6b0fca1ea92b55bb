import { type Signal, signal } from "@preact/signals";
import { Footprints } from "lucide-preact";
import type { TraceRequest } from "spirv-inspector";
import { type Store, useStore } from "../../state/store.ts";
import { Button } from "../../ui/controls.tsx";

export type Algorithm = TraceRequest["algorithm"];

interface Wording {
  title: string;
  /** What to call the nodes that wait, and the word for one of them. */
  waiting: string;
  waits: string;
  result: string;
  inResult: string;
}

export const algorithms: Record<Algorithm, Wording> = {
  "order-globals": { title: "Ordering globals", waiting: "Stack", waits: "on the stack", result: "Written", inResult: "written" },
  interface: { title: "Collecting an interface", waiting: "Queue", waits: "queued", result: "Interface", inResult: "listed" },
  "order-blocks": { title: "Ordering blocks", waiting: "Stack", waits: "on the stack", result: "Order", inResult: "ordered" },
  placement: { title: "Placing a value", waiting: "Defined in", waits: "defines it", result: "Stands in", inResult: "stands here" },
};

const choices = new WeakMap<Store, Signal<Algorithm>>();

/** The algorithm that an inspector steps through. Other views and lessons choose it too. */
export function chosenAlgorithm(store: Store): Signal<Algorithm> {
  const choice = choices.get(store) ?? signal<Algorithm>("order-blocks");
  choices.set(store, choice);
  return choice;
}

export function StepButton({ algorithm }: { algorithm: Algorithm }) {
  const store = useStore();
  // An element that shows one view has no tabs to come back by.
  if (store.bare.value) return null;
  function step() {
    chosenAlgorithm(store).value = algorithm;
    store.showView("steps");
  }
  const label = `Step through ${algorithms[algorithm].title.toLowerCase()}`;
  return <Button label={label} icon={Footprints} iconOnly onClick={step} />;
}
