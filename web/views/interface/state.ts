import { declareModuleSetting, declareViewState } from "../../state/declared.ts";
import { listOf, oneOf, optional, text } from "../../state/fields.ts";

export const interfaceState = declareViewState("interface", { part: oneOf(["bindings", "stages", "cost"]) });

export const pipelineSetting = declareModuleSetting("pipeline", {
  /** The keys of the stages that the user has picked. Until then, the likeliest are linked. */
  picked: optional(listOf(text())),
});
