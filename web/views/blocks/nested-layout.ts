// Lays a function out from its construct tree, in time that grows with its blocks and edges alone.
import { conditionText, conditionWidth } from "../../graph/conditions.ts";
import { type Drawing, heightOf, widthOf } from "../../graph/drawing.ts";
import type { Box } from "../../graph/geometry.ts";
import { regionLabelWidth } from "../../graph/labels.ts";
import { inSlices } from "../../ui/slices.ts";
import type { Flow, Span } from "./flow.ts";
import { buildTree, type Frame, type Item, type Lane, type Leaf } from "./frames.ts";
import { planRoutes, type Route } from "./routes.ts";
import { armOf, exitGap, fanHeight, gapAbove, sideOf, trace } from "./tracing.ts";

const padding = { top: 22, side: 13, bottom: 11 };
const armGap = 16;
const firstLane = 24;
const laneGap = 10;
/** Further edges share the outermost lane, and the drawing says so. */
const mostLanes = 128;
const conditionRoom = 10;

/** Gives lanes that overlap different tracks, the shorter inside the longer. Returns how far out the last one is. */
function packLanes(frame: Frame, side: Lane["side"], clearOf: number): number {
  const lanes = [...frame.lanes.values()].filter((lane) => lane.side === side);
  const busyUntil: number[] = [];
  let reach = clearOf;
  for (const lane of lanes.sort((a, b) => a.to - b.to || b.from - a.from)) {
    // A lane on the right ends above its target, so that another may start at that very row.
    const free = busyUntil.findIndex((row) => row < lane.from + Number(side === "right"));
    const track = free >= 0 ? free : Math.min(busyUntil.length, mostLanes - 1);
    frame.crowded ||= free < 0 && track < busyUntil.length;
    busyUntil[track] = lane.to;
    const distance = clearOf + firstLane + track * laneGap;
    lane.offset = side === "left" ? -distance : distance;
    reach = Math.max(reach, distance);
  }
  return reach;
}

/** With the room that the edges under it take. */
const bottomOf = ({ top, height, skirt, exits }: Item) => top + height + skirt + (exits?.size ?? 0) * exitGap;

/** Arms stand in a row. One that another runs on into starts lower, so that every such edge goes down. */
function placeArms(arms: Item[], top: number) {
  let lowest = top;
  arms.forEach((arm, index) => {
    const before = arms[index - 1];
    arm.left = Math.max(arm.left, arm.conditionWidth / 2);
    arm.right = Math.max(arm.right, arm.conditionWidth / 2);
    arm.spine = before ? before.spine + before.right + armGap + arm.left : 0;
    const above = before && arm.fallenInto === before.index ? bottomOf(before) : lowest;
    arm.top = arm.fallenInto === undefined ? top : above + gapAbove(arm);
    lowest = Math.max(lowest, bottomOf(arm));
  });
  // The header stands over the middle arm, if there is one, so that its edge to that arm is straight.
  const [low, high] = [arms[(arms.length - 1) >> 1], arms[arms.length >> 1]];
  const middle = Math.round(((low?.spine ?? 0) + (high?.spine ?? 0)) / 2);
  for (const arm of arms) arm.spine -= middle;
}

/** Sizes a frame from its children, and places them relative to its own spine and top. */
function measure(frame: Frame) {
  const { children, region, abreast } = frame;
  let [bottom, left, right] = [region ? padding.top : 0, 0, 0];
  for (const child of children) {
    if (!abreast || child.index === 0) child.top = bottom + (child.index > 0 ? gapAbove(child) : 0);
    else if (child.index === 1) placeArms(children.slice(1), bottom + fanHeight);
    bottom = Math.max(bottom, bottomOf(child));
    left = Math.max(left, child.left - child.spine);
    right = Math.max(right, child.right + child.spine);
  }
  const side = region ? padding.side : 0;
  // The edge into a region passes to the right of its label.
  frame.left = Math.max(
    packLanes(frame, "left", left) + side,
    region ? Math.ceil(regionLabelWidth(region.label)) + 8 : 0,
  );
  frame.right = packLanes(frame, "right", right) + side;
  frame.height = bottom + (region ? padding.bottom : 0);
}

function leaveRoomForCondition(route: Route) {
  const { link, source } = route;
  const arm = armOf(route);
  if (link.when && arm) arm.conditionWidth = 2 * Math.ceil(conditionWidth(conditionText(link.when)) / 2);
  else if (link.when && sideOf(route) === "bottom") source.skirt = conditionRoom;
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
  await inSlices(routes, leaveRoomForCondition);
  await inSlices(tree.leaves, (leaf) => {
    leaf.left = leaf.right = widthOf(leaf.look) / 2;
    leaf.height = heightOf(leaf.look);
  });
  await inSlices(tree.frames.toReversed(), measure);

  const root = tree.frames[0] as Frame;
  root.spine = root.left;
  const size = { width: root.left + root.right, height: root.height };
  const drawing: Drawing = { ...size, nodes: [], edges: [], regions: [], direction: "down" };
  await inSlices(tree.frames, (frame) => {
    const { region, within } = frame;
    const inside = region ? drawing.regions.push({ ...region, ...boxOf(frame), within }) - 1 : within;
    drawing.crowded ||= frame.crowded;
    for (const child of frame.children) {
      child.spine += frame.spine;
      child.top += frame.top;
      child.within = inside;
    }
  });
  await inSlices(tree.leaves, (leaf) => drawing.nodes.push({ ...leaf.look, ...boxOf(leaf), within: leaf.within }));

  const leaving = new Map<Leaf, Route[]>();
  await inSlices(routes, (route) => leaving.get(route.source)?.push(route) ?? leaving.set(route.source, [route]));
  await inSlices(routes, (route) => drawing.edges.push(trace(route, leaving.get(route.source) ?? [])));
  return { ...drawing, standIn: (block) => tree.leafOf.get(block)?.first };
}
