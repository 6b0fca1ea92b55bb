// Which algorithm the Steps view plays, and how far it has got.
import type { TraceRequest } from "spirv-inspector";
import { declareViewState } from "../state/declared.ts";
import { oneOf, optional, whole } from "../state/fields.ts";

export type Algorithm = TraceRequest["algorithm"];

export const stepsState = declareViewState("steps", {
  algorithm: oneOf<Algorithm>(["order-blocks", "order-globals", "interface", "placement", "phis"]),
  /** The id of the value to place, or of the variable to give phis, while the selection is not a value. */
  value: optional(whole()),
});

/** About one run of an algorithm, so that another run starts at its first step. Steps count from 0. */
export const playerState = declareViewState("player", { step: whole() });
