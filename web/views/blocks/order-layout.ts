import { arrowLength, type Drawing, type GraphNode, nodeHeight, widthOf } from "../../graph/drawing.ts";
import { boundsOf, clamp } from "../../graph/geometry.ts";
import { inSlices } from "../../ui/slices.ts";
import type { Flow } from "./flow.ts";
import { blockLook } from "./looks.ts";

const rowHeight = nodeHeight + 9;
const heading = 26;
const padding = 12;
/** Lines that go far need more room between the columns, or they would be too steep to tell apart. */
const gapFor = (farthestMove: number) => clamp(farthestMove / 3, 130, 300);

/** A block appears in both columns. Its node in the file's has this id. */
export const inFile = (block: number) => -block;

/** The blocks whose place in the file, among those that have a position, is not that position. */
export const misplaced = ({ blocks }: Flow) =>
  blocks.filter(({ position }) => position !== undefined).filter(({ position }, index) => position !== index);

/** File order beside structured order, with a line between each block's two places. */
export async function layOutOrders(flow: Flow): Promise<Drawing> {
  const moved = new Set(misplaced(flow));
  const pairs: [GraphNode, GraphNode | undefined, boolean][] = [];
  let width = 130;
  let farthestMove = 0;
  await inSlices(flow.blocks, (block, index) => {
    const look = blockLook(flow, block);
    const inRow = (row: number) => ({
      ...look,
      x: padding,
      y: heading + row * rowHeight,
      width: 0,
      height: nodeHeight,
    });
    const filed = { ...inRow(index), id: inFile(block.id), badge: String(index), tone: "neutral", within: 0 } as const;
    width = Math.max(width, widthOf(look), widthOf(filed));
    farthestMove = Math.max(farthestMove, Math.abs((block.position ?? index) - index) * rowHeight);
    pairs.push([filed, block.position === undefined ? undefined : inRow(block.position), moved.has(block)]);
  });

  const column = (label: string, x: number, rows: number) => {
    const box = { x, y: 0, width: width + 2 * padding, height: heading + rows * rowHeight + 3 };
    return { label, description: label, tone: "neutral", ...box } as const;
  };
  const file = column("file order", 0, flow.blocks.length);
  const structured = column("structured order", file.width + gapFor(farthestMove), flow.ordered.length);
  const size = { width: structured.x + structured.width, height: file.height };
  const drawing: Drawing = { ...size, nodes: [], edges: [], regions: [file, structured], direction: "right" };
  await inSlices(pairs, ([left, right, moves]) => {
    drawing.nodes.push(Object.assign(left, { width }));
    if (!right) return;
    drawing.nodes.push(Object.assign(right, { width, x: structured.x + padding, within: 1 }));
    const start = { x: left.x + width, y: left.y + nodeHeight / 2 };
    const end = { x: right.x - arrowLength, y: right.y + nodeHeight / 2 };
    const middle = (start.x + end.x) / 2;
    const points = [start, { x: middle, y: start.y }, { x: middle, y: end.y }, end];
    const kind = moves ? "moves" : "stays";
    drawing.edges.push({ from: left.id, to: right.id, kind, points, curved: true, bounds: boundsOf(points) });
  });
  return drawing;
}
