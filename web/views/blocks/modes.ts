import { perInspector } from "../../graph/per-inspector.ts";

export const modes = [
  { value: "graph", label: "Graph", title: "Blocks, edges and constructs" },
  { value: "order", label: "Order", title: "File order against structured order" },
  { value: "dominators", label: "Dominators", title: "The dominator tree" },
] as const;

export type Mode = (typeof modes)[number]["value"];

export const chosenMode = perInspector<Mode>("graph");

export const listsInstructions = perInspector(false);
