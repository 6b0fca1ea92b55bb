import { declareViewState } from "./declared.ts";
import { optional, whole } from "./fields.ts";

/** The file and line that the user chose, while the same instruction stays selected. */
export const sourceState = declareViewState("source", { file: optional(whole()), line: optional(whole()) });
