// The construct tree as boxes within boxes. Everything is a column, except the arms of a selection.
import type { Block } from "spirv-inspector";
import type { NodeLook, RegionLook } from "../../graph/drawing.ts";
import { inSlices } from "../../ui/slices.ts";
import type { Flow, Span } from "./flow.ts";
import { blockLook, foldedLook, regionLook } from "./looks.ts";

/** Boxes in a column line up on a spine, and reach `left` and `right` from it. */
interface Measured {
  parent?: Frame;
  /** Its index among its parent's children. */
  index: number;
  depth: number;
  /** The block at its top. */
  first: number;
  spine: number;
  top: number;
  left: number;
  right: number;
  height: number;
  /** Room under it for the conditions of its edges. */
  skirt: number;
  /** The lanes that edges turn into from under it, each with the number of its level. */
  exits?: Map<Lane, number>;
  /** Of an arm: the room that the condition above it takes. */
  conditionWidth: number;
  /** Of an arm: the index of the first arm that runs on into it. */
  fallenInto?: number;
  /** The index of the innermost region around it, in the drawing. */
  within?: number;
}

export interface Leaf extends Measured {
  look: NodeLook;
}

/** A vertical track beside a frame's children, from one of them to another. */
export interface Lane {
  frame: Frame;
  side: "left" | "right";
  from: number;
  to: number;
  /** From the frame's spine. */
  offset: number;
}

export interface Frame extends Measured {
  /** Absent for the function, an arm, and a loop together with its continue construct. */
  region?: RegionLook;
  children: Item[];
  /** Of a selection: the blocks that begin an arm. */
  armStarts?: Set<number>;
  isSwitch: boolean;
  /** Whether the children after the first stand side by side. */
  abreast: boolean;
  /** The most boxes that stand side by side anywhere in it. */
  breadth: number;
  lanes: Map<string, Lane>;
  /** Whether it has more lanes than tracks for them. */
  crowded: boolean;
}

export type Item = Leaf | Frame;

export const isLeaf = (item: Item): item is Leaf => "look" in item;

/** Whether it is one of the boxes that stand side by side under a header. */
export const isArm = ({ parent, index }: Item) => index > 0 && parent?.abreast === true;

export interface Tree {
  /** Each comes after its parent. */
  frames: Frame[];
  leaves: Leaf[];
  /** A block's own leaf, or that of the folded construct that hides it. */
  leafOf: Map<number, Leaf>;
}

function placeIn(parent: Frame | undefined, first: number): Measured {
  const [index, depth] = parent ? [parent.children.length, parent.depth + 1] : [0, 0];
  const edges = { skirt: 0, exits: undefined, conditionWidth: 0, fallenInto: undefined };
  return { parent, index, depth, first, spine: 0, top: 0, left: 0, right: 0, height: 0, within: undefined, ...edges };
}

export function addFrame(tree: Tree, parent: Frame | undefined, first: number, region?: RegionLook): Frame {
  const selection = { armStarts: undefined, isSwitch: false, abreast: false, breadth: 1 };
  const own = { region, children: [], lanes: new Map(), crowded: false };
  const frame: Frame = Object.assign(placeIn(parent, first), selection, own);
  parent?.children.push(frame);
  tree.frames.push(frame);
  return frame;
}

export async function buildTree(flow: Flow, isFolded: (span: Span) => boolean): Promise<Tree> {
  const tree: Tree = { frames: [], leaves: [], leafOf: new Map() };

  function addLeaf(parent: Frame, look: NodeLook): Leaf {
    const leaf = Object.assign(placeIn(parent, look.id), { look });
    parent.children.push(leaf);
    tree.leaves.push(leaf);
    tree.leafOf.set(look.id, leaf);
    return leaf;
  }

  const root = addFrame(tree, undefined, flow.ordered[0]?.id ?? 0);
  const open: { frame: Frame; end: number }[] = [];

  /** The frame that takes whatever begins at this block. */
  function holder(block: Block): Frame {
    const frame = open.at(-1)?.frame ?? root;
    const last = frame.children.at(-1);
    if (!frame.armStarts || !last) return frame;
    return isLeaf(last) || frame.armStarts.has(block.id) ? addFrame(tree, frame, block.id) : last;
  }

  let next = 0;
  let folded: { leaf: Leaf; end: number } | undefined;
  await inSlices(flow.ordered, (block, position) => {
    while ((open.at(-1)?.end ?? Infinity) <= position) open.pop();
    if (folded && folded.end <= position) folded = undefined;
    for (let span = flow.spans[next]; span && span.begin <= position; span = flow.spans[++next]) {
      if (folded) continue;
      if (isFolded(span)) {
        folded = { leaf: addLeaf(holder(block), foldedLook(flow, block, span)), end: span.wholeEnd };
        continue;
      }
      if (span.wholeEnd > span.end) open.push({ frame: addFrame(tree, holder(block), block.id), end: span.wholeEnd });
      const frame = addFrame(tree, holder(block), block.id, regionLook(block, span));
      open.push({ frame, end: span.end });
      if (span.kind !== "if" && span.kind !== "switch") continue;
      frame.armStarts = new Set(block.targets.map((target) => target.block));
      frame.isSwitch = span.kind === "switch";
      frame.abreast = true;
    }
    if (folded) tree.leafOf.set(block.id, folded.leaf);
    else addLeaf(holder(block), blockLook(flow, block));
  });

  const stranded = flow.blocks.filter(({ position }) => position === undefined);
  const label = "unreachable";
  // No edge enters this region, so it has no first block.
  const region = stranded.length > 0 && addFrame(tree, root, 0, { label, description: label, tone: "neutral" });
  if (region) await inSlices(stranded, (block) => addLeaf(region, blockLook(flow, block)));
  return tree;
}
