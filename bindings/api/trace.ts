import type { PlacementRule } from "./functions.ts";

export type TraceRequest =
  | { algorithm: "order-globals" }
  | { algorithm: "interface"; entryPoint: number }
  | { algorithm: "order-blocks"; function: number }
  | { algorithm: "placement"; function: number; value: number; rule?: PlacementRule };

export interface TraceStep {
  /**
   * `push` puts the node on the stack and `pop` takes it off. `append` and `prepend` add it to the result.
   * `look` only turns to it.
   */
  action: "push" | "pop" | "append" | "prepend" | "look";
  /** A declaration's id, or a block's. */
  node: number;
  /** The node whose edge led here. */
  from?: number;
  sentence: string;
}

export interface TraceMethods {
  /** The steps that one of the core's algorithms takes on this module. */
  trace(request: TraceRequest): TraceStep[];
}
