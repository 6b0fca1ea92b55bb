import { Footprints } from "lucide-preact";
import { useStore } from "../state/store.ts";
import { Button } from "../ui/controls.tsx";
import { type Algorithm, stepsState } from "./state.ts";

export interface Wording {
  title: string;
  /** The heading of the nodes that wait, and the tag of each. */
  waiting: string;
  waits: string;
  /** Likewise for the result so far. */
  result: string;
  done: string;
  /** Whether each tag also gives the node's place in the result. */
  counts?: boolean;
}

const onStack = { waiting: "Stack", waits: "on the stack" };

export const algorithms: Record<Algorithm, Wording> = {
  "order-globals": {
    title: "Ordering globals",
    ...onStack,
    result: "Written",
    done: "written",
    counts: true,
  },
  interface: {
    title: "Collecting an interface",
    waiting: "Queue",
    waits: "in the queue",
    result: "Interface",
    done: "listed",
  },
  "order-blocks": {
    title: "Ordering blocks",
    ...onStack,
    result: "Order",
    done: "in order",
  },
  placement: {
    title: "Placing a value",
    waiting: "Defined in",
    waits: "defined here",
    result: "Placed in",
    done: "placed here",
  },
  phis: {
    title: "Placing phis",
    waiting: "Worklist",
    waits: "on the worklist",
    result: "Phis in",
    done: "has a phi",
  },
};

export function StepButton({ algorithm }: { algorithm: Algorithm }) {
  const store = useStore();
  // An element that shows one view has no tabs to come back by.
  if (store.bare.value) return null;
  function step() {
    store.showView("steps");
    store.setState(stepsState, { algorithm });
  }
  const label = `Step through ${algorithms[algorithm].title.toLowerCase()}`;
  return <Button label={label} icon={Footprints} iconOnly onClick={step} />;
}
