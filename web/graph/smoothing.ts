// Graphviz's splines wander where many leave one node. A plain S-bend reads better wherever there is room for one.
import { arrowLength, type GraphNode, type Link } from "./drawing.ts";
import { type Box, boundsOf, centreOf, type Point, touches } from "./geometry.ts";

const clearance = 10;
const samples = 24;

/** The three points that continue a spline with a bend that starts and ends level. */
function bend(from: Point, to: Point): Point[] {
  const x = (from.x + to.x) / 2;
  return [{ x, y: from.y }, { x, y: to.y }, to];
}

function pointOnBend(from: Point, to: Point, t: number): Point {
  const [across, down] = [1.5 * t * (1 - t) + t ** 3, t * t * (3 - 2 * t)];
  return { x: from.x + (to.x - from.x) * across, y: from.y + (to.y - from.y) * down };
}

function isClear(from: Point, to: Point, obstacles: Box[]): boolean {
  const points = Array.from({ length: samples + 1 }, (_, index) => pointOnBend(from, to, index / samples));
  return points.every((point, index) => {
    const piece = boundsOf([points[index - 1] ?? point, point]);
    return !obstacles.some((box) => touches(piece, box));
  });
}

/** The simple ways from the right of one node to the left of another that meet none of the rest, as their corners. */
function* clearWays(source: Box, target: Box, nodes: Box[]): Generator<Point[]> {
  const start = { x: source.x + source.width, y: centreOf(source).y };
  const end = { x: target.x - arrowLength, y: centreOf(target).y };
  if (end.x <= start.x) return;
  const span = boundsOf([start, end]);
  const obstacles = nodes
    .filter((node) => node !== source && node !== target)
    .map(({ x, y, width, height }) => ({
      x: x - clearance,
      y: y - clearance,
      width: width + 2 * clearance,
      height: height + 2 * clearance,
    }))
    .filter((box) => touches(box, span));
  // One bend all the way; or else a shorter one, first or last, with a level run.
  const knees = [0.7, 0.45, 0.25].flatMap((share) => [
    { x: start.x + span.width * share, y: end.y },
    { x: end.x - span.width * share, y: start.y },
  ]);
  if (isClear(start, end, obstacles)) yield [start, end];
  for (const knee of knees) {
    if (isClear(start, knee, obstacles) && isClear(knee, end, obstacles)) yield [start, knee, end];
  }
}

/** The stretches along which a way is level, or so nearly that it looks it. */
function levelRuns(corners: Point[]): Box[] {
  return corners.slice(1).flatMap((to, index) => {
    const from = corners[index] as Point;
    const flat = (to.x - from.x) * (from.y === to.y ? 1 : 0.15);
    return [
      { x: from.x, y: from.y - 2, width: flat, height: 4 },
      { x: to.x - flat, y: to.y - 2, width: flat, height: 4 },
    ];
  });
}

/** A simple spline for each link that has one. Links that share no end never run along each other. */
export function smoothSplines(links: Link[], nodes: GraphNode[]): Map<Link, Point[]> {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const splines = new Map<Link, Point[]>();
  const taken: { link: Link; run: Box }[] = [];
  for (const link of links) {
    const [source, target] = [byId.get(link.from), byId.get(link.to)];
    const others = taken.filter((other) => other.link.from !== link.from && other.link.to !== link.to);
    for (const corners of source && target ? clearWays(source, target, nodes) : []) {
      const runs = levelRuns(corners);
      if (runs.some((run) => others.some((other) => touches(run, other.run)))) continue;
      for (const run of runs) taken.push({ link, run });
      splines.set(
        link,
        corners.flatMap((corner, index) => (index === 0 ? corner : bend(corners[index - 1] as Point, corner))),
      );
      break;
    }
  }
  return splines;
}
