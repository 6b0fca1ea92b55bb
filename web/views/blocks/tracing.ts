// Turns routes into lines, once every box and lane has its place.
import { isTruthValue } from "../../graph/conditions.ts";
import { arrowLength, type GraphEdge, nodeHeight } from "../../graph/drawing.ts";
import { boundsOf, type Point } from "../../graph/geometry.ts";
import { type Item, isArm, isLeaf } from "./frames.ts";
import type { Route } from "./routes.ts";

/** Between a selection's header and its arms: the line that fans out, a condition, and an arrowhead. */
export const fanHeight = 40;
/** Between the level lines that leave the underside of one box. */
export const exitGap = 7;
/** Edges enter a block's left side this far down, and leave it lower. */
const sideEntry = 11;

/** A box needs room above it for an arrowhead, and a region has that room inside. */
export function gapAbove(item: Item): number {
  const first = isLeaf(item) || item.region ? item : (item.children[0] ?? item);
  return isLeaf(first) ? 28 : 18;
}

/** The arm that a header's edge leads into or through. */
export const armOf = ({ source, from, into, emptyArm, stray }: Route): Item | undefined =>
  emptyArm ?? (from === source && source.index === 0 && isArm(into) && !stray ? into : undefined);

export function sideOf({ legs: [leg] }: Route) {
  return leg && !leg.under ? leg.lane.side : "bottom";
}

/** The two edges of a conditional branch start apart, unless they fan out to arms. Those of a switch start together. */
function startOf(route: Route, siblings: Route[]): Point {
  const { spine, top, left, height } = route.source;
  const side = sideOf(route);
  const sharing = siblings.length === 2 && siblings.every((sibling) => sideOf(sibling) === side && !armOf(sibling));
  const [other] = sharing ? siblings.filter((sibling) => sibling !== route) : [];
  const middle = top + height - nodeHeight / 2;
  const turn = other ? (route === siblings[0] ? -1 : 1) : 0;
  if (side === "left") return { x: spine - left, y: middle + 8 + 6 * turn };
  if (side === "right") return { x: spine + left, y: middle + 9 * turn };
  const isLeft = other && (route.target.spine - other.target.spine || route.target.top - other.target.top) < 0;
  return { x: spine + (other ? (isLeft ? -20 : 20) : 0), y: top + height };
}

/** `siblings` are all the routes from the same block. */
export function trace(route: Route, siblings: Route[]): GraphEdge {
  const { link, source, target, into, legs, stray } = route;
  const start = startOf(route, siblings);
  const points = [start];
  let { x, y } = start;
  function jog(atY: number, toX: number) {
    if (toX === x) return;
    if (atY !== y) points.push({ x, y: atY });
    points.push({ x: toX, y: atY });
    [x, y] = [toX, atY];
  }

  const arm = armOf(route);
  if (arm) jog(start.y + 9, arm.spine);
  for (const { lane, under } of legs) {
    const level = under ? under.top + under.height + 5 + exitGap * (under.exits?.get(lane) ?? 0) : y;
    jog(level, lane.frame.spine + lane.offset);
  }
  if (stray) jog(target.top + sideEntry, target.spine - target.left - arrowLength);
  else {
    jog(into.top - gapAbove(into) * 0.55, target.spine);
    points.push({ x, y: target.top - arrowLength });
  }

  const labelAt = arm ? { x: arm.spine, y: source.top + source.height + 21 } : nearStart(route, start);
  return { ...link, points, labelAt, curved: false, bounds: boundsOf(points) };
}

/** A truth value is short enough to stand where its edge begins. */
function nearStart(route: Route, { x, y }: Point): Point | undefined {
  if (!isTruthValue(route.link.when)) return undefined;
  return { left: { x: x - 10, y }, right: { x: x + 10, y }, bottom: { x, y: y + 11 } }[sideOf(route)];
}
