import { declareModuleSetting, declareViewState } from "../../state/declared.ts";
import { decimal, listOf, oneOf, optional, tableOf, text, whole } from "../../state/fields.ts";

export const codeState = declareViewState("code", { notes: oneOf(["unsupported", "bindings", "options", "none"]) });

/** The options of the translation. A boolean constant is 0 or 1. */
export const wgslSetting = declareModuleSetting("wgsl", {
  features: listOf(text()),
  specialization: tableOf(decimal()),
  imageFormats: tableOf(text()),
});

/** The line that the user chose, counted from 0, while the same instruction stays selected. */
export const codeLineState = declareViewState("code-line", { line: optional(whole()) });
