import { arrowLength, type Drawing, type GraphNode, nodeHeight, widthOf } from "../../graph/drawing.ts";
import { boundsOf, centreOf } from "../../graph/geometry.ts";
import { inSlices } from "../../ui/slices.ts";
import type { Flow } from "./flow.ts";
import { blockLook } from "./looks.ts";

const levelHeight = nodeHeight + 32;
const gap = 18;

interface Branch {
  node: GraphNode;
  parent?: Branch;
  children: Branch[];
  /** How many blocks it dominates, itself included. */
  weight: number;
}

/** The dominator tree, level by level. The heaviest child stands under its parent, so that a long spine is straight. */
export async function layOutDominators(flow: Flow): Promise<Drawing> {
  const branches = new Map<number | undefined, Branch>();
  await inSlices(flow.ordered, (block) => {
    if (!block.reachable) return;
    const look = blockLook(flow, block);
    const node = { ...look, x: 0, y: 0, width: widthOf(look), height: nodeHeight };
    branches.set(block.id, { node, parent: undefined, children: [], weight: 1 });
  });
  await inSlices(branches.values(), (branch) => {
    branch.parent = branches.get(flow.byId.get(branch.node.id)?.dominator);
    branch.parent?.children.push(branch);
  });
  const byLevel = [...branches.values()].slice(0, 1);
  await inSlices(byLevel, ({ children }) => {
    for (const child of children) byLevel.push(child);
  });
  await inSlices(byLevel.toReversed(), ({ parent, weight }) => {
    if (parent) parent.weight += weight;
  });

  const freeFrom = new Map<number, number>();
  await inSlices(byLevel, ({ node, children }) => {
    const y = node.y + levelHeight;
    let [x, heaviest] = [0, children[0]];
    for (const child of children) {
      Object.assign(child.node, { x, y });
      x += child.node.width + gap;
      if (heaviest && child.weight > heaviest.weight) heaviest = child;
    }
    if (!heaviest) return;
    const under = heaviest.weight > 1 ? centreOf(heaviest.node).x : (x - gap) / 2;
    const shift = Math.max(centreOf(node).x - under, freeFrom.get(y) ?? -Infinity);
    for (const child of children) child.node.x += shift;
    freeFrom.set(y, x + shift);
  });

  const nodes = byLevel.map(({ node }) => node);
  const leftmost = nodes.reduce((least, { x }) => Math.min(least, x), 0);
  const drawing: Drawing = { width: 0, height: 0, nodes, edges: [], regions: [] };
  await inSlices(byLevel, ({ node, parent }) => {
    node.x -= leftmost;
    drawing.width = Math.max(drawing.width, node.x + node.width);
    drawing.height = node.y + node.height;
    if (!parent) return;
    const start = { x: centreOf(parent.node).x, y: parent.node.y + nodeHeight };
    const end = { x: centreOf(node).x, y: node.y - arrowLength };
    const points = [start, { x: start.x, y: start.y + 12 }, { x: end.x, y: start.y + 12 }, end];
    const link = { from: parent.node.id, to: node.id, kind: "dominates" } as const;
    drawing.edges.push({ ...link, points, curved: false, bounds: boundsOf(points) });
  });
  return drawing;
}
