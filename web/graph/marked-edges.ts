// Finds the lines that a drawing's marks ask for.
import type { Tone } from "../ui/controls.tsx";
import { arrowLength, type Drawing, type GraphEdge, type GraphNode, type Marks } from "./drawing.ts";
import { boundsOf, centreOf, clamp } from "./geometry.ts";

export interface MarkedEdge {
  edge: GraphEdge;
  tone: Tone;
}

export const nameOf = ({ from, to }: Pick<GraphEdge, "from" | "to">) => `${from} ${to}`;

/** Joins two nodes that no edge does: across the gap if one is well to the right, or else round their right-hand sides. */
function arc(from: GraphNode, to: GraphNode): GraphEdge {
  const start = { x: from.x + from.width, y: centreOf(from).y + 8 };
  const isAcross = to.x > start.x + 3 * arrowLength;
  const end = { x: isAcross ? to.x - arrowLength : to.x + to.width + arrowLength, y: centreOf(to).y - 2 };
  const bulge = clamp(Math.abs(end.y - start.y) / 3, 36, 110);
  const x = isAcross ? (start.x + end.x) / 2 : Math.max(start.x, end.x) + bulge;
  const points = [start, { x, y: start.y }, { x, y: end.y }, end];
  return { from: from.id, to: to.id, kind: "forward", points, curved: true, bounds: boundsOf(points) };
}

/** The edges that marks name, each with its tone. */
export function markedEdges({ nodes, edges }: Drawing, marks: Marks): MarkedEdge[] {
  const ends = new Set(marks.edges.flatMap(({ from, to }) => [from, to]));
  const node = new Map(nodes.filter(({ id }) => ends.has(id)).map((found) => [found.id, found]));
  const between = edges.filter(({ from, to }) => ends.has(from) && ends.has(to));
  const own = new Map(between.map((edge) => [nameOf(edge), edge]));
  // Of two marks on one edge, the later wins.
  const latest = new Map(marks.edges.map((mark) => [nameOf(mark), mark]));
  return [...latest].flatMap(([name, { from, to, tone }]) => {
    const [source, target] = [node.get(from), node.get(to)];
    const edge = own.get(name) ?? (source && target && source !== target && arc(source, target));
    return edge ? [{ edge, tone }] : [];
  });
}
