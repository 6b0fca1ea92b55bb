// The choices that decide how a run's outputs are shown.
import { declareViewState } from "../../state/declared.ts";
import { flag, tableOf, whole } from "../../state/fields.ts";

export const outputsState = declareViewState("outputs", {
  /** By the name of an array, the first element on show. The default is the page with its first change. */
  starts: tableOf(whole()),
  showsAlpha: flag(),
});
