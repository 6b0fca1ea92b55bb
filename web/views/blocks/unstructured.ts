// A function that branches without constructs has no tree to lay out, so Graphviz finds its shape.
import type { Graph } from "../../graph/layered.ts";
import type { Flow } from "./flow.ts";
import { blockLook } from "./looks.ts";

/** Past this many edges Graphviz takes seconds, and its picture is no clearer than one column. */
const mostLayeredEdges = 600;

/** The graph to give Graphviz, if the function is one for it. */
export function unstructuredGraph(flow: Flow): Graph | undefined {
  const isUnstructured = flow.spans.length === 0 && flow.blocks.some(({ targets }) => targets.length > 1);
  if (!isUnstructured || Math.max(flow.links.length, flow.blocks.length) > mostLayeredEdges) return undefined;
  const blocks = [...flow.ordered, ...flow.blocks.filter(({ position }) => position === undefined)];
  const nodes = blocks.map((block) => blockLook(flow, block));
  return { nodes, links: flow.links.filter(({ to }) => flow.byId.has(to)), direction: "down" };
}
