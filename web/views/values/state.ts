import { declareViewState } from "../../state/declared.ts";
import { decimal, oneOf, optional, text } from "../../state/fields.ts";
import { placements } from "../../ui/placements.ts";
import type { Choice } from "./placed.ts";

/** Its subject is the function. */
export const valuesState = declareViewState("values", {
  choice: optional(oneOf(["all", "rules differ", ...Object.keys(placements)] as Choice[])),
  filter: text(),
  /** Scales the rows and the columns. Text keeps its size, and thins out. */
  zoom: decimal(1),
});
