// Lays a function out from its construct tree, in time that grows with its blocks and edges alone.
import {
  arrowLength,
  type Drawing,
  type GraphEdge,
  heightOf,
  nodeHeight,
  smallWidth,
  widthOf,
} from "../../graph/drawing.ts";
import { type Box, boundsOf, type Point } from "../../graph/geometry.ts";
import { inSlices } from "../../ui/slices.ts";
import type { Flow, Span } from "./flow.ts";
import { buildTree, type Frame, type Item, isLeaf, type Lane, type Leaf } from "./frames.ts";
import { planRoutes, type Route } from "./routes.ts";

const padding = { top: 22, side: 13, bottom: 11 };
const armGap = 22;
const firstLane = 20;
const laneGap = 10;
/** Further edges share the outermost lane. */
const mostLanes = 24;

/** A box needs room above it for an arrowhead, and a region has that room inside. */
function gapAbove(item: Item): number {
  const first = isLeaf(item) || item.region ? item : (item.children[0] ?? item);
  return isLeaf(first) || item.parent?.abreast ? 28 : 18;
}

/** Gives lanes that overlap different tracks, the shorter inside the longer. Returns how far out the last one is. */
function packLanes(frame: Frame, side: Lane["side"], clearOf: number): number {
  const lanes = [...frame.lanes.values()].filter((lane) => lane.side === side);
  const busyUntil: number[] = [];
  let reach = clearOf;
  for (const lane of lanes.sort((a, b) => a.to - b.to || b.from - a.from)) {
    // A lane on the right ends above its target, so that another may start at that very row.
    const free = busyUntil.findIndex((row) => row < lane.from + Number(side === "right"));
    const track = free >= 0 ? free : Math.min(busyUntil.length, mostLanes - 1);
    busyUntil[track] = lane.to;
    const distance = clearOf + firstLane + track * laneGap;
    lane.offset = side === "left" ? -distance : distance;
    reach = Math.max(reach, distance);
  }
  return reach;
}

/** Sizes a frame from its children, and places them relative to its own spine and top. */
function measure(frame: Frame) {
  const { children, region, abreast } = frame;
  let [bottom, left, right] = [region ? padding.top : 0, 0, 0];
  const arms = abreast ? children.slice(1) : [];
  arms.forEach((arm, index) => {
    const before = arms[index - 1];
    arm.spine = before ? before.spine + before.right + armGap + arm.left : 0;
  });
  const middle = (arms.at(-1)?.spine ?? 0) / 2;
  for (const arm of arms) arm.spine -= middle;
  for (const child of children) {
    const beside = abreast && child.index > 1 ? arms[0] : undefined;
    child.top = beside?.top ?? bottom + (child.index > 0 ? gapAbove(child) : 0);
    bottom = Math.max(bottom, child.top + child.height);
    left = Math.max(left, child.left - child.spine);
    right = Math.max(right, child.right + child.spine);
  }
  const side = region ? padding.side : 0;
  // The edge into a region passes to the right of its label.
  frame.left = Math.max(packLanes(frame, "left", left) + side, region ? smallWidth(region.label) + 32 : 0);
  frame.right = packLanes(frame, "right", right) + side;
  frame.height = bottom + (region ? padding.bottom : 0);
}

function sideOf({ legs: [leg] }: Route) {
  return leg && !leg.under ? leg.lane.side : "bottom";
}

/** The two edges of a conditional branch start apart. Those of a switch start together. */
function startOf(route: Route, siblings: Route[]): Point {
  const { spine, top, left, height } = route.source;
  const side = sideOf(route);
  const sharing = siblings.length === 2 && siblings.every((sibling) => sideOf(sibling) === side);
  const [other] = sharing ? siblings.filter((sibling) => sibling !== route) : [];
  if (side !== "bottom") {
    const apart = other ? (route === siblings[0] ? -8 : 8) : route.source === route.target ? 8 : 0;
    return { x: spine + (side === "left" ? -left : left), y: top + height - nodeHeight / 2 + apart };
  }
  const isLeft = other && (route.target.spine - other.target.spine || route.target.top - other.target.top) < 0;
  return { x: spine + (other ? (isLeft ? -20 : 20) : 0), y: top + height };
}

function trace(route: Route, start: Point): GraphEdge {
  const { link, source, target, into, legs, stray } = route;
  const points = [start];
  let { x, y } = start;
  function jog(atY: number, toX: number) {
    if (toX === x) return;
    if (atY !== y) points.push({ x, y: atY });
    points.push({ x: toX, y: atY });
    [x, y] = [toX, atY];
  }
  for (const { lane, under } of legs) jog(under ? under.top + under.height + 5 : y, lane.frame.spine + lane.offset);
  if (stray) jog(target.top + nodeHeight / 2 - (source === target ? 8 : 0), target.spine - target.left - arrowLength);
  else {
    jog(into.top - gapAbove(into) * 0.55, target.spine);
    points.push({ x, y: target.top - arrowLength });
  }
  return { ...link, points, curved: false, bounds: boundsOf(points) };
}

const boxOf = ({ spine, top, left, right, height }: Item): Box => ({
  x: spine - left,
  y: top,
  width: left + right,
  height,
});

export interface FlowDrawing extends Drawing {
  /** The node that a block is drawn as, if it is not its own. */
  standIn?(block: number): number | undefined;
}

export async function layOutNested(flow: Flow, isFolded: (span: Span) => boolean): Promise<FlowDrawing> {
  const tree = await buildTree(flow, isFolded);
  const routes = await planRoutes(tree, flow.links);
  await inSlices(tree.leaves, (leaf) => {
    leaf.left = leaf.right = widthOf(leaf.look) / 2;
    leaf.height = heightOf(leaf.look);
  });
  await inSlices(tree.frames.toReversed(), measure);

  const root = tree.frames[0] as Frame;
  root.spine = root.left;
  const drawing: Drawing = { width: root.left + root.right, height: root.height, nodes: [], edges: [], regions: [] };
  await inSlices(tree.frames, (frame) => {
    if (frame.region) drawing.regions.push({ ...frame.region, ...boxOf(frame) });
    for (const child of frame.children) {
      child.spine += frame.spine;
      child.top += frame.top;
    }
  });
  await inSlices(tree.leaves, (leaf) => drawing.nodes.push({ ...leaf.look, ...boxOf(leaf) }));

  const leaving = new Map<Leaf, Route[]>();
  await inSlices(routes, (route) => leaving.get(route.source)?.push(route) ?? leaving.set(route.source, [route]));
  await inSlices(routes, (route) => drawing.edges.push(trace(route, startOf(route, leaving.get(route.source) ?? []))));
  return { ...drawing, standIn: (block) => tree.leafOf.get(block)?.first };
}
