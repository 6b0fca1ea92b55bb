import { declareViewState } from "../state/declared.ts";
import { oneOf, optional, whole } from "../state/fields.ts";

export const detailsState = declareViewState("details", {
  /** A wide panel shows both parts, and ignores this. */
  part: oneOf(["facts", "uses"]),
  /** The member that a search found, and the instruction of its struct. */
  member: optional(whole()),
  memberOf: optional(whole()),
  /** The instruction whose long strings are shown whole. */
  wholeTextOf: optional(whole()),
});
