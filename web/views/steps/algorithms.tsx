import { Footprints } from "lucide-preact";
import type { TraceRequest } from "spirv-inspector";
import { perInspector } from "../../graph/per-inspector.ts";
import { useStore } from "../../state/store.ts";
import { Button } from "../../ui/controls.tsx";

export type Algorithm = TraceRequest["algorithm"];

export interface Wording {
  title: string;
  /** The heading of the nodes that wait, and the tag of each. */
  waiting: string;
  waits: string;
  /** Likewise for the result so far. */
  result: string;
  inResult(index: number): string;
}

const onStack = { waiting: "Stack", waits: "on the stack" };

export const algorithms: Record<Algorithm, Wording> = {
  "order-globals": {
    title: "Ordering globals",
    ...onStack,
    result: "Written",
    inResult: (index) => `written #${index + 1}`,
  },
  interface: {
    title: "Collecting an interface",
    waiting: "Queue",
    waits: "in the queue",
    result: "Interface",
    inResult: () => "listed",
  },
  "order-blocks": {
    title: "Ordering blocks",
    ...onStack,
    result: "Order",
    inResult: () => "in order",
  },
  placement: {
    title: "Placing a value",
    waiting: "Defined in",
    waits: "defined here",
    result: "Placed in",
    inResult: () => "placed here",
  },
};

export const chosenAlgorithm = perInspector<Algorithm>("order-blocks");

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
