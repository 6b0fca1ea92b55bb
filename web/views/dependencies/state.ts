// The choices that decide what the Dependencies view shows.
import { declareViewState } from "../../state/declared.ts";
import { flag, listOf, optional, text, whole } from "../../state/fields.ts";

export const dependenciesState = declareViewState("dependencies", {
  types: flag(),
  constants: flag(),
  /** Whether a large graph is drawn whole, and not as a neighbourhood. */
  everything: flag(),
  /** Narrows the table's variables. */
  filter: text(),
});

/** The part of a large graph that is on show. */
export const neighbourhoodState = declareViewState("neighbourhood", {
  /** The ids that it grows from. The first is its centre. */
  seeds: listOf(whole()),
  /** The ids whose further neighbours were asked for, once for each time. */
  expanded: listOf(whole()),
  /** The function that it would have opened on when it was chosen. */
  home: optional(whole()),
});

/** Pages of the table. Each is about the row or column that was current when the user turned away from it. */
export const rowsState = declareViewState("resource-rows", { page: optional(whole()) });
export const columnsState = declareViewState("resource-columns", { page: optional(whole()) });
