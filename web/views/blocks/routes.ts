// Decides which lanes each edge takes through the frames, before anything has a size.
import type { Link } from "../../graph/drawing.ts";
import { inSlices } from "../../ui/slices.ts";
import { addFrame, type Frame, type Item, isLeaf, type Lane, type Leaf, type Tree } from "./frames.ts";

/** An `if` with more boxes abreast than this puts its arms one under another. */
const widestBreadth = 5;

export interface Route {
  link: Link;
  source: Leaf;
  target: Leaf;
  /** The children of the smallest frame that holds both ends. */
  from: Item;
  into: Item;
  /** Whether it goes back, or enters a construct below its top. Such an edge runs from left side to left side. */
  stray: boolean;
  /** For a case with no block of its own: the column among the arms that it runs down. */
  emptyArm?: Frame;
  /** Each lane, with the box under which the edge turns into it. Without one, it leaves the side of its source. */
  legs: { lane: Lane; under?: Item }[];
}

const parentOf = (item: Item) => item.parent as Frame;

function meet(link: Link, source: Leaf, target: Leaf): Route {
  let [from, into]: [Item, Item] = [source, target];
  while (from.parent !== into.parent) {
    if (from.depth >= into.depth) from = parentOf(from);
    else into = parentOf(into);
  }
  const stray = into.index <= from.index || into.first !== target.first;
  return { link, source, target, from, into, stray, emptyArm: undefined, legs: [] };
}

/** Stacks the arms of every selection that would have a box in the route's way. */
function clearWay({ source, target, from, into, stray }: Route) {
  const meeting = parentOf(from);
  if (stray) meeting.abreast = false;
  else if (from.index > 0) into.fallenInto = Math.min(into.fallenInto ?? from.index, from.index);
  for (const end of stray ? [source, target] : []) {
    for (let item: Item = end; item !== meeting; item = parentOf(item)) {
      if (item.index > 1) parentOf(item).abreast = false;
    }
  }
}

function limitBreadth(frame: Frame) {
  let [sum, most] = [-1, 1];
  for (const child of frame.children) {
    const breadth = isLeaf(child) ? 1 : child.breadth;
    sum += breadth;
    most = Math.max(most, breadth);
  }
  frame.abreast &&= frame.isSwitch || sum <= widestBreadth;
  frame.breadth = frame.abreast ? Math.max(sum, 1) : most;
}

function addEmptyArm(tree: Tree, route: Route) {
  const { source, target, from, stray } = route;
  const frame = parentOf(source);
  const leavesSwitch = frame.isSwitch && frame.abreast && source.index === 0 && from !== source;
  if (leavesSwitch && !stray) route.emptyArm = addFrame(tree, frame, target.first);
}

/** Edges with the same name share a lane, which grows to serve them all. */
function claimLane(frame: Frame, side: Lane["side"], name: string, from: number, to: number): Lane {
  const lane = frame.lanes.get(name) ?? { frame, side, from, to, offset: 0 };
  lane.from = Math.min(lane.from, from, to);
  lane.to = Math.max(lane.to, from, to);
  frame.lanes.set(name, lane);
  return lane;
}

const rowOf = (item: Item) => (parentOf(item).abreast ? Math.min(item.index, 1) : item.index);

/**
 * An edge drops straight down while nothing is under it, and otherwise takes a lane on the right. Where it would then
 * need a lane of an outer frame too, it goes straight out to that one, unless another arm stands in between.
 */
function planForward(route: Route) {
  const { source, target, from, into, emptyArm } = route;
  const turns: { beside: Item; under: Item; hemmedIn: boolean }[] = [];
  for (let item: Item = emptyArm ?? source; ; item = parentOf(item)) {
    const frame = parentOf(item);
    const last = turns.at(-1);
    const endRow = item === from ? rowOf(into) : rowOf(frame.children.at(-1) ?? item) + 1;
    const hasNeighbour = frame.abreast && item.index > 0 && item.index < frame.children.length - 1;
    if (hasNeighbour || item === emptyArm) turns.push({ beside: item, under: item, hemmedIn: true });
    else if (rowOf(item) + 1 < endRow) {
      if (last && !last.hemmedIn) last.beside = item;
      else turns.push({ beside: item, under: last ? item : source, hemmedIn: false });
    }
    if (item === from) break;
  }
  route.legs = turns
    .filter(({ hemmedIn }) => !hemmedIn)
    .map(({ beside, under }) => {
      const end = beside === from ? into.index : parentOf(beside).children.length;
      const lane = claimLane(parentOf(beside), "right", `to ${target.first}`, beside.index, end);
      if (under === source) return { lane };
      under.exits ??= new Map();
      if (!under.exits.has(lane)) under.exits.set(lane, under.exits.size);
      return { lane, under };
    });
}

function plan(route: Route) {
  const { source, target, from, into, stray } = route;
  const frame = parentOf(from);
  const fansOut = from === source && (frame.armStarts?.size ?? 0) > 2 && rowOf(into) > rowOf(from) + 1;
  if (!stray && !fansOut) return planForward(route);
  const name = stray ? `back to ${target.first}` : "cases";
  route.legs = [{ lane: claimLane(frame, "left", name, from.index, into.index) }];
}

/** A route for each edge that is not hidden in a folded construct. */
export async function planRoutes(tree: Tree, links: Link[]): Promise<Route[]> {
  const { frames, leafOf } = tree;
  const routes: Route[] = [];
  const leavingFolds = new Set<string>();
  await inSlices(links, (link) => {
    const [source, target] = [leafOf.get(link.from), leafOf.get(link.to)];
    if (!source || !target) return;
    const [leavesFold, entersFold] = [source, target].map(({ look }) => look.shape === "stack");
    if (leavesFold || entersFold) {
      const name = `${source.first} ${target.first}`;
      if (source === target || leavingFolds.has(name)) return;
      leavingFolds.add(name);
    }
    const shown = { from: source.first, to: target.first, kind: link.kind, when: leavesFold ? undefined : link.when };
    const route = meet(shown, source, target);
    clearWay(route);
    routes.push(route);
  });
  await inSlices(frames.toReversed(), limitBreadth);
  await inSlices(routes, (route) => addEmptyArm(tree, route));
  await inSlices(routes, plan);
  return routes;
}
