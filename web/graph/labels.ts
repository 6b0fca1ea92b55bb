// Decides where each piece of a drawing's text goes, as a map does: each takes the first of its places that is free, and
// one that finds none is left out. So no two ever overlap, whatever the layout, the marks and the zoom.
import { shorten } from "../ui/shorten.ts";
import { conditionText, conditionWidth } from "./conditions.ts";
import type { Drawing, GraphEdge, GraphNode, Marks, Region } from "./drawing.ts";
import { type Box, boundsOf, centreOf, type Point } from "./geometry.ts";
import { chipHeight, chipWidth, monoWidth, smallWidth } from "./lettering.ts";
import { Space } from "./space.ts";

interface Place extends Box {
  text: string;
  /** The number before a name that is seen from afar. */
  number?: string;
  /** Whether that number stands over the name. */
  stacked?: boolean;
}

type Owner =
  | { role: "name" | "tag" | "more"; owner: GraphNode }
  | { role: "region"; owner: Region }
  | { role: "condition"; owner: GraphEdge };

export type Label = Place & Owner;

const textHeight = 12;
/** Kept between a distant name and the sides of its node. */
const namePadding = 4;
/** How far a chip reaches into its node. */
const chipOverhang = 2;
/** Further away than this, conditions would hide the edges that they are about. */
const mostMagnifiedConditions = 1.7;

const centredOn = ({ x, y }: Point, width: number, height: number): Box => ({
  x: x - width / 2,
  y: y - height / 2,
  width,
  height,
});

/** Down to this zoom, a node has room for its whole title, under its number if it has one. */
export function zoomKeepingTitle({ title, badge, width, height }: GraphNode): number {
  const [number, lines] = typeof badge === "string" ? [badge, 2] : ["", 1];
  return Math.max((Math.max(monoWidth(title), monoWidth(number)) + namePadding) / width, (lines * textHeight) / height);
}

/** Close up, a node is full of text. From afar it has its number, with its title if that fits, or else a title alone. */
function namePlaces(node: GraphNode, isNumbered: boolean, magnify: number): Place[] {
  const { title, badge, x, y, width, height } = node;
  if (magnify === 1) return [{ text: title, x, y: y + chipOverhang, width, height: height - 2 * chipOverhang }];
  const room = Math.floor((width / magnify - namePadding) / monoWidth(" "));
  const box = (...lines: string[]) =>
    centredOn(
      centreOf(node),
      Math.max(...lines.map((line) => monoWidth(line))) * magnify,
      lines.length * textHeight * magnify,
    );
  if (typeof badge !== "string" || !isNumbered) {
    const text = shorten(title, Math.max(room, 8));
    return [{ text, ...box(text) }];
  }
  const both = `${badge} ${title}`;
  if (both.length <= room) return [{ text: title, number: badge, ...box(both) }];
  if (zoomKeepingTitle(node) * magnify <= 1)
    return [{ text: title, number: badge, stacked: true, ...box(badge, title) }];
  return [{ text: "", number: badge, ...box(badge) }];
}

/** Close up, the layout has left room in the corner. From afar the label takes any place on the region's border. */
function regionPlaces({ x, y, width, height }: Region, text: string, magnify: number): Place[] {
  if (magnify === 1) return [{ text, x: x + 3, y: y + 2, width: regionLabelWidth(text), height: chipHeight }];
  const size = { width: (smallWidth(text) + 6) * magnify, height: textHeight * magnify };
  const [inside, outside] = [
    [x, x + width - size.width],
    [x - size.width, x + width],
  ];
  const top = y - size.height / 2;
  const rows = [
    top,
    top + size.height,
    y + height - size.height,
    top + height / 2,
    top + height,
    top - size.height / 2,
  ];
  return rows.flatMap((row) => [...inside, ...outside].map((column) => ({ text, x: column, y: row, ...size })));
}

/** With the chevron that folds it. */
export const regionLabelWidth = (label: string) => smallWidth(label) + 22;

/** Where the layout has left room for it, or else on a straight run, the last first. */
function conditionPlaces({ when = "", labelAt, points, curved }: GraphEdge, magnify: number): Place[] {
  const text = conditionText(when);
  const middles = curved ? [] : points.slice(1).map((_, at) => centreOf(boundsOf(points.slice(at, at + 2))));
  const centres = [...(labelAt ? [labelAt] : []), ...middles.reverse()];
  return centres.map((centre) => ({
    text,
    ...centredOn(centre, conditionWidth(text) * magnify, chipHeight * magnify),
  }));
}

/**
 * On a node's corner, if it is clear there of the edges that meet the middle of a side. Otherwise under the node, where
 * it keeps out of its neighbours' way; failing that, anywhere around it, and then cut.
 */
function chipPlaces(node: GraphNode, whole: string, sides: readonly ("top" | "bottom")[], magnify: number): Place[] {
  const height = chipHeight * magnify;
  const rows = { top: node.y + chipOverhang - height, bottom: node.y + node.height - chipOverhang };
  const [middle, end] = [centreOf(node), node.x + node.width];
  const cut = shorten(whole, Math.max(9, Math.floor(node.width / magnify / 7)));
  return [...new Set([whole, cut])].flatMap((text) => {
    const width = chipWidth(text) * magnify;
    const at = (x: number, y: number) => ({ text, x, y, width, height });
    const [right, left] = [Math.max(end + 4 - width, middle.x + 7), Math.min(node.x - 4, middle.x - 7 - width)];
    const corners = [right, left].flatMap((x) => sides.map((side) => at(x, rows[side])));
    const [under, over] = [at(middle.x - width / 2, rows.bottom), at(middle.x - width / 2, rows.top)];
    const beside = [end, node.x - width].map((x) => at(x, middle.y - height / 2));
    const fitsCorner = right + width <= end + 16;
    return [...(fitsCorner ? [...corners, under] : [under, ...corners]), over, ...beside];
  });
}

/**
 * The labels of a drawing, the most needed first. `magnify` is how much larger than close up the text is drawn, so that
 * it keeps its size on the screen while the drawing shrinks.
 */
export function* placeLabels({ nodes, regions, edges }: Drawing, marks: Marks, magnify = 1): Generator<Label> {
  const written = new Space<Box>(128 * magnify);
  const bodies = new Space<GraphNode>(128 * magnify);
  function* place(owner: Owner, places: Place[], isAllowed: (box: Box) => boolean = () => true) {
    const found = places.find((box) => written.isFree(box) && isAllowed(box));
    if (!found) return;
    written.take(found);
    yield { ...found, ...owner };
  }

  for (const owner of nodes) {
    bodies.take(owner);
    yield* place({ role: "name", owner }, namePlaces(owner, marks.numbered?.has(owner.id) ?? true, magnify));
  }
  for (const owner of regions) {
    const texts = [owner.label, `${owner.label.slice(0, 4)}…`];
    yield* place(
      { role: "region", owner },
      texts.flatMap((text) => regionPlaces(owner, text, magnify)),
    );
  }
  for (const owner of magnify <= mostMagnifiedConditions ? edges : []) {
    if (owner.when) yield* place({ role: "condition", owner }, conditionPlaces(owner, magnify));
  }
  const chips = [
    { role: "more", textOf: (node: GraphNode) => node.more, sides: ["bottom", "top"] },
    { role: "tag", textOf: (node: GraphNode) => marks.nodes.get(node.id)?.tag, sides: ["top", "bottom"] },
  ] as const;
  for (const { role, textOf, sides } of chips) {
    for (const owner of nodes) {
      const text = textOf(owner);
      if (text)
        yield* place({ role, owner }, chipPlaces(owner, text, sides, magnify), (box) => bodies.isFree(box, owner));
    }
  }
}
