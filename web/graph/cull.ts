// Keeps the DOM small: only what a window onto a drawing can show is drawn.
import type { Drawing, GraphEdge } from "./drawing.ts";
import { type Box, boundsOf, clamp, encloses, touches } from "./geometry.ts";

/** Beyond this, edges that only pass through the window are left out. */
const mostEdges = 500;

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

export interface Visible extends Drawing {
  /** How many edges cross the window and are not drawn. */
  omittedEdges: number;
}

export function cull(drawing: Drawing, window: Box): Visible {
  const nodes = drawing.nodes.filter((node) => touches(node, window));
  const present = new Set(nodes.map(({ id }) => id));
  const ends = ({ from, to }: GraphEdge) => Number(present.has(from)) + Number(present.has(to));
  const courses = new Set([""]);
  const isNew = (course: string) => !courses.has(course) && courses.add(course);
  const edges = drawing.edges
    .filter((edge) => touches(edge.bounds, window) && (edge.curved || isNew(courseThrough(window, edge))))
    .sort((a, b) => ends(b) - ends(a));
  const regions = drawing.regions.filter((region) => touches(region, window));
  // A region that fills the window hides all those around it.
  const backdrop = regions.findLastIndex((region) => encloses(region, window));
  return {
    ...drawing,
    nodes,
    edges: edges.slice(0, mostEdges),
    omittedEdges: Math.max(0, edges.length - mostEdges),
    regions: regions.slice(Math.max(backdrop, 0)),
  };
}
