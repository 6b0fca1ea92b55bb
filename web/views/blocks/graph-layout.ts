import { layOutInLayers } from "../../graph/graphviz.ts";
import type { Flow, Span } from "./flow.ts";
import { blockLook } from "./looks.ts";
import { type FlowDrawing, layOutNested } from "./nested-layout.ts";

/** Past this many edges Graphviz takes seconds, and its picture is no clearer than one column. */
const mostLayeredEdges = 600;

/** A function that branches without constructs has no tree to lay out, so Graphviz finds its shape. */
export function layOutGraph(flow: Flow, isFolded: (span: Span) => boolean, signal: AbortSignal): Promise<FlowDrawing> {
  const isUnstructured = flow.spans.length === 0 && flow.blocks.some(({ targets }) => targets.length > 1);
  if (!isUnstructured || Math.max(flow.links.length, flow.blocks.length) > mostLayeredEdges) {
    return layOutNested(flow, isFolded);
  }
  const blocks = [...flow.ordered, ...flow.blocks.filter(({ position }) => position === undefined)];
  const nodes = blocks.map((block) => blockLook(flow, block));
  const links = flow.links.filter(({ to }) => flow.byId.has(to));
  return layOutInLayers({ nodes, links, direction: "down" }, signal);
}
