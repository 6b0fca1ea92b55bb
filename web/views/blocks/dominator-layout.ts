// Lays the dominator tree out as a tidy tree.
import { hierarchy, tree } from "d3-hierarchy";
import { arrowLength, type Drawing, type GraphEdge, type GraphNode, nodeHeight, widthOf } from "../../graph/drawing.ts";
import { boundsOf, centreOf } from "../../graph/geometry.ts";
import { inSlices } from "../../ui/slices.ts";
import type { Flow } from "./flow.ts";
import { blockLook } from "./looks.ts";

const levelHeight = nodeHeight + 32;
const siblingGap = 10;
const cousinGap = 20;

interface Branch {
  node: GraphNode;
  parent?: Branch;
  children: Branch[];
  /** How many blocks it dominates, itself included. */
  weight: number;
  /** Whether it stands to the right of the line that its heaviest ancestors follow. */
  leansRight: boolean;
}

/** The reachable blocks as a tree, each after its parent. */
async function branchesOf(flow: Flow): Promise<Branch[]> {
  const branches = new Map<number | undefined, Branch>();
  await inSlices(flow.ordered, (block) => {
    if (!block.reachable) return;
    // Width is what a tree is short of, and a block's size says nothing about dominance.
    const look = { ...blockLook(flow, block), detail: "" };
    const node = { ...look, x: 0, y: 0, width: widthOf(look), height: nodeHeight };
    branches.set(block.id, { node, parent: undefined, children: [], weight: 1, leansRight: false });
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
  return byLevel;
}

/** Left last, where a merge block is, the heaviest child would take a long function diagonally off the screen. */
function centreHeaviestChild({ children, leansRight }: Branch) {
  const heaviest = children.reduce((most, child) => (child.weight > most.weight ? child : most), children[0] as Branch);
  if (!heaviest || heaviest.weight === 1) return;
  children.splice(children.indexOf(heaviest), 1);
  children.splice((leansRight ? Math.floor : Math.ceil)(children.length / 2), 0, heaviest);
  heaviest.leansRight = children.length % 2 === 0 ? !leansRight : leansRight;
}

/** A parent stands over its own children and no others, so only siblings share the level part of their edges. */
function edgeBetween(parent: GraphNode, child: GraphNode): GraphEdge {
  const start = { x: centreOf(parent).x, y: parent.y + nodeHeight };
  const end = { x: centreOf(child).x, y: child.y - arrowLength };
  const points = [start, { x: start.x, y: start.y + 12 }, { x: end.x, y: start.y + 12 }, end];
  return { from: parent.id, to: child.id, kind: "dominates", points, curved: false, bounds: boundsOf(points) };
}

const tidyTree = tree<Branch>()
  .nodeSize([1, levelHeight])
  .separation((a, b) => (a.data.node.width + b.data.node.width) / 2 + (a.parent === b.parent ? siblingGap : cousinGap));

export async function layOutDominators(flow: Flow): Promise<Drawing> {
  const branches = await branchesOf(flow);
  await inSlices(branches, centreHeaviestChild);
  const nodes = branches.map(({ node }) => node);
  const drawing: Drawing = { width: 0, height: 0, nodes, edges: [], regions: [], direction: "down" };
  if (!branches[0]) return drawing;

  let leftmost = 0;
  await inSlices(tidyTree(hierarchy(branches[0])), ({ x, y, data: { node } }) => {
    Object.assign(node, { x: Math.round(x) - node.width / 2, y });
    leftmost = Math.min(leftmost, node.x);
  });
  await inSlices(branches, ({ node, parent }) => {
    node.x -= leftmost;
    drawing.width = Math.max(drawing.width, node.x + node.width);
    drawing.height = node.y + node.height;
    if (parent) drawing.edges.push(edgeBetween(parent.node, node));
  });
  return drawing;
}
