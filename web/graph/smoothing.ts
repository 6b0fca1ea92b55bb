// Graphviz's splines wander where many leave one node. A plain S-bend reads better wherever there is room for one.
import { arrowLength } from "./drawing.ts";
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

/** A spline from the right of one node to the left of another that meets none of the rest, if a simple one does. */
export function smoothSpline(source: Box, target: Box, nodes: Box[]): Point[] | undefined {
  const start = { x: source.x + source.width, y: centreOf(source).y };
  const end = { x: target.x - arrowLength, y: centreOf(target).y };
  if (end.x <= start.x) return undefined;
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
  if (isClear(start, end, obstacles)) return [start, ...bend(start, end)];
  const knee = knees.find((point) => isClear(start, point, obstacles) && isClear(point, end, obstacles));
  return knee && [start, ...bend(start, knee), ...bend(knee, end)];
}
