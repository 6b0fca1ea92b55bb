// Chooses how a function's control flow is laid out.
import { layOutInLayers } from "../../graph/graphviz.ts";
import type { Flow, Span } from "./flow.ts";
import { type FlowDrawing, layOutNested } from "./nested-layout.ts";
import { unstructuredGraph } from "./unstructured.ts";

export function layOutGraph(flow: Flow, isFolded: (span: Span) => boolean, signal: AbortSignal): Promise<FlowDrawing> {
  const graph = unstructuredGraph(flow);
  return graph ? layOutInLayers(graph, signal) : layOutNested(flow, isFolded);
}
