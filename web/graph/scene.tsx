import type { VNode } from "preact";
import { arrowLength, type Drawing, type GraphEdge, type GraphNode, type Marks } from "./drawing.ts";
import { type Box, boundsOf, centreOf, clamp, encloses, touches } from "./geometry.ts";
import { Condition, EdgeShape, NodeShape, RegionShape } from "./shapes.tsx";

/** Beyond this, edges that only pass through the window are left out. */
const mostEdges = 500;

const nameOf = ({ from, to }: Pick<GraphEdge, "from" | "to">) => `${from} ${to}`;

/** The parts of an edge's straight runs that lie in a window. Edges that share a lane have the same. */
function courseThrough(window: Box, { points }: GraphEdge): string {
  const runs = points.slice(1).map((point, index) => boundsOf([points[index] ?? point, point]));
  const across = (x: number) => clamp(x, window.x, window.x + window.width);
  const down = (y: number) => clamp(y, window.y, window.y + window.height);
  return runs
    .filter((run) => touches(run, window))
    .map(({ x, y, width, height }) => [across(x), down(y), across(x + width), down(y + height)])
    .join();
}

/** What can be seen of a drawing through a window. */
export function cull(drawing: Drawing, window: Box): Drawing {
  const nodes = drawing.nodes.filter((node) => touches(node, window));
  const present = new Set(nodes.map(({ id }) => id));
  const ends = ({ from, to }: GraphEdge) => Number(present.has(from)) + Number(present.has(to));
  const courses = new Set([""]);
  const isNew = (course: string) => !courses.has(course) && courses.add(course);
  const edges = drawing.edges
    .filter((edge) => touches(edge.bounds, window) && (edge.curved || isNew(courseThrough(window, edge))))
    .sort((a, b) => ends(b) - ends(a))
    .slice(0, mostEdges);
  const regions = drawing.regions.filter((region) => touches(region, window));
  // A region that fills the window hides all those around it.
  const backdrop = regions.findLastIndex((region) => encloses(region, window));
  return { ...drawing, nodes, edges, regions: regions.slice(Math.max(backdrop, 0)) };
}

/** Joins two nodes that no edge does, round their right-hand sides. */
function arc(from: GraphNode, to: GraphNode): GraphEdge {
  const start = { x: from.x + from.width, y: centreOf(from).y + 8 };
  const end = { x: to.x + to.width + arrowLength, y: centreOf(to).y - 2 };
  const x = Math.max(start.x, end.x) + clamp(Math.abs(end.y - start.y) / 3, 36, 110);
  const points = [start, { x, y: start.y }, { x, y: end.y }, end];
  return { from: from.id, to: to.id, kind: "forward", points, curved: true, bounds: boundsOf(points) };
}

/** The edges that marks name, each with its tone. */
export function markedEdges({ nodes, edges }: Drawing, marks: Marks) {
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

interface Options {
  marks: Marks;
  bold: ReturnType<typeof markedEdges>;
  selected?: number;
  selectedElementId?: string;
  distant?: boolean;
  foldable?: boolean;
}

/** The shapes of a drawing, from the back to the front. */
export function shapesOf({ nodes, edges, regions }: Drawing, options: Options): VNode[] {
  const { marks, bold, selected, distant } = options;
  const fades = (id: number) => marks.lit !== undefined && !marks.lit.has(id);
  const boldEdges = new Set(bold.map(({ edge }) => edge));
  return [
    ...regions.map((region) => <RegionShape key={region.description} region={region} foldable={options.foldable} />),
    ...edges
      .filter((edge) => !boldEdges.has(edge))
      .map((edge) => <EdgeShape key={nameOf(edge)} edge={edge} faded={fades(edge.from) || fades(edge.to)} />),
    ...bold.map(({ edge, tone }, index) => <EdgeShape key={`bold ${index}`} edge={edge} bold={tone} />),
    ...nodes.map((node) => (
      <NodeShape
        key={node.id}
        node={node}
        mark={marks.nodes.get(node.id)}
        faded={fades(node.id)}
        selected={node.id === selected}
        elementId={node.id === selected ? options.selectedElementId : undefined}
        distant={distant}
        unnumbered={marks.numbered && !marks.numbered.has(node.id)}
        instruction={marks.instruction}
      />
    )),
    ...edges
      .filter(({ when }) => when && !distant)
      .map((edge) => <Condition key={`when ${nameOf(edge)}`} edge={edge} />),
  ];
}
