import { choice, wholeNumber } from "./arguments.ts";
import { type PlacementRule, ruleIndex } from "./functions.ts";
import type { Handle } from "./handle.ts";

export type TraceRequest =
  | { algorithm: "order-globals" }
  | { algorithm: "interface"; entryPoint: number }
  | { algorithm: "order-blocks"; function: number }
  | { algorithm: "placement"; function: number; value: number; rule?: PlacementRule }
  /** Without a `variable`, the first that gets a phi, or else the first that becomes a value. */
  | { algorithm: "phis"; function: number; variable?: number };

export interface TraceStep {
  /**
   * `push` puts the node on the stack and `pop` takes it off. `append` and `prepend` add it to the result, and `drop`
   * takes it out again. `look` only turns to it.
   */
  action: "push" | "pop" | "append" | "prepend" | "drop" | "look";
  /** A declaration's id, or a block's. */
  node: number;
  /** The node whose edge led here. */
  from?: number;
  sentence: string;
  /** For `phis`, the variable that is followed. */
  variable?: number;
}

export interface TraceMethods {
  /** The steps that one of the core's algorithms takes on this module. */
  trace(request: TraceRequest): TraceStep[];
}

export function traceMethods(handle: Handle): TraceMethods {
  return {
    trace: (request) =>
      handle.call((core, module) => {
        choice(request.algorithm, ["order-globals", "interface", "order-blocks", "placement", "phis"], "algorithm");
        switch (request.algorithm) {
          case "order-globals":
            return core.traceGlobalOrder(module);
          case "interface":
            return core.traceInterface(module, wholeNumber(request.entryPoint, "entry point"));
          case "order-blocks":
            return core.traceBlockOrder(module, wholeNumber(request.function, "function id"));
          case "phis": {
            const id = wholeNumber(request.function, "function id");
            return core.tracePhis(module, id, wholeNumber(request.variable ?? 0, "variable id"));
          }
          case "placement": {
            const id = wholeNumber(request.function, "function id");
            return core.tracePlacement(module, id, wholeNumber(request.value, "value id"), ruleIndex(request.rule));
          }
        }
      }),
  };
}
