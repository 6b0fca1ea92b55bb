// How large a drawing is shown. At zoom 1, times the presentation scale, all of its text is drawn at its own size.
// Below that there is less text, and what there is keeps its size.
import type { Drawing, GraphNode } from "./drawing.ts";
import { clamp, type Size } from "./geometry.ts";
import { zoomKeepingTitle } from "./labels.ts";

export const margin = 16;
const leastMargin = 4;
const largestOpening = 1.15;
/** Down to this, conditions still find room between the nodes. */
const leastForConditions = 0.78;

/** Any further out, blocks would be too close for each to keep its number. It also bounds how many are in the DOM. */
export const leastZoom = 0.27;

const zoomsToFit = ({ width, height }: Size, pane: Size, around: number) =>
  [(pane.width - 2 * around) / width, (pane.height - 2 * around) / height] as const;

/** Shows the whole of a drawing, if its least zoom allows. */
export function fittingZoom(drawing: Drawing, pane: Size, scale: number): number {
  const fitsInDetail = Math.min(...zoomsToFit(drawing, pane, leastMargin)) >= scale;
  const least = fitsInDetail ? scale : leastZoom;
  return clamp(Math.min(...zoomsToFit(drawing, pane, margin)), least, largestOpening * scale);
}

/** Shows the whole of a drawing, or the whole width of a tall one, unless titles, conditions or instructions would be lost. */
export function openingZoom(drawing: Drawing, pane: Size, scale: number, tall: boolean): number {
  const whole = fittingZoom(drawing, pane, scale);
  if (whole >= scale) return whole;
  const wanted = tall ? Math.min(scale, zoomsToFit(drawing, pane, leastMargin)[0]) : whole;
  if (wanted < leastForConditions * scale && drawing.edges.some(({ when }) => when)) return scale;
  const loses = (node: GraphNode) => node.lines || wanted < zoomKeepingTitle(node) * scale;
  return drawing.nodes.some(loses) ? scale : wanted;
}

/** How much larger than close up text is drawn at a zoom. */
export const magnifyAt = (zoom: number, scale: number) => (zoom < scale * 0.999 ? scale / zoom : 1);
