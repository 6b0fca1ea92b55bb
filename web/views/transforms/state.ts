import { declareViewState } from "../../state/declared.ts";
import { flag, optional, whole } from "../../state/fields.ts";

export const transformsState = declareViewState("transforms", {
  /** Picking a removed instruction turns the panes to the module before a step. That step stays in view. */
  compared: whole(),
});

/** About one step. */
export const comparisonState = declareViewState("comparison", {
  /** Which decisions are listed. */
  changed: optional(flag()),
});
