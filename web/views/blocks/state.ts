// The choices that decide which picture of a function the Blocks view shows.
import { declareViewState } from "../../state/declared.ts";
import { flag, listOf, oneOf, optional, text, whole } from "../../state/fields.ts";

export const modes = [
  { value: "graph", label: "Graph", title: "Blocks, edges and constructs" },
  { value: "order", label: "Order", title: "File order against structured order" },
  { value: "dominators", label: "Dominators", title: "The dominator tree" },
] as const;

export type Mode = (typeof modes)[number]["value"];

export const blocksState = declareViewState("blocks", {
  mode: oneOf(modes.map(({ value }) => value)),
  /** Whether each block lists its instructions. */
  instructions: flag(),
});

/** About one function, by its label. Constructs are named by their index. */
export const foldsState = declareViewState("folds", {
  /** Constructs deeper than this are folded, apart from the exceptions. The default depends on the function's size. */
  depth: optional(whole()),
  folded: listOf(whole()),
  unfolded: listOf(whole()),
  /** The blocks that were wanted when the user last folded something: they may stay hidden. */
  dismissed: text(),
});
