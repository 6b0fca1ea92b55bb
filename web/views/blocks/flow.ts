// One function's blocks, edges and constructs, indexed for drawing.
import type { Block, Construct, ControlFlow } from "spirv-inspector";
import type { RemoteModule } from "../../core/remote-module.ts";
import type { Link, NodeLook } from "../../graph/drawing.ts";
import type { Tone } from "../../ui/controls.tsx";
import { shortenApart } from "../../ui/shorten.ts";
import { inSlices } from "../../ui/slices.ts";

/** A construct as a range of positions. */
export interface Span {
  /** Its index among the constructs. */
  key: number;
  kind: Construct["kind"];
  depth: number;
  begin: number;
  end: number;
  /** Where a loop's continue construct ends; otherwise `end`. */
  wholeEnd: number;
}

export interface Flow {
  functionId: number;
  controlFlow: ControlFlow;
  /** In file order. */
  blocks: Block[];
  /** By position. */
  ordered: Block[];
  byId: Map<number, Block>;
  /** All but the function's own, by where they begin and then from the outside in. */
  spans: Span[];
  /** The edges, and then the branches of blocks that have no position. */
  links: Link[];
  /** Cuts a block's label to fit in its node. */
  shortened(label: string): string;
  /** Each block's instructions, if they are to be drawn in it. */
  lines?: Map<number, NodeLook["lines"]>;
}

const longestLabel = 26;

/** Blue, amber and red are kept for marks. */
export const constructTones: Record<Construct["kind"], Tone> = {
  function: "neutral",
  if: "neutral",
  switch: "green",
  loop: "violet",
  continue: "teal",
};

export async function indexFlow(functionId: number, blocks: Block[], controlFlow: ControlFlow): Promise<Flow> {
  const byId = new Map<number, Block>();
  const ordered = new Array<Block>(controlFlow.blockOrder.length);
  const conditions = new Map<string, string>();
  const neverTaken: Link[] = [];
  await inSlices(blocks, (block) => {
    // Of two blocks with one label, branches lead to the first.
    if (byId.has(block.id)) return;
    byId.set(block.id, block);
    if (block.position !== undefined) ordered[block.position] = block;
    for (const { block: to, when } of block.targets) {
      if (block.position === undefined) neverTaken.push({ from: block.id, to, kind: "unreachable", when });
      else if (when) conditions.set(`${block.id} ${to}`, when);
    }
  });

  const links: Link[] = [];
  await inSlices(controlFlow.edges, (edge) => links.push({ ...edge, when: conditions.get(`${edge.from} ${edge.to}`) }));

  const positionOf = (id: number) => byId.get(id)?.position ?? ordered.length;
  const spans: Span[] = [];
  await inSlices(controlFlow.constructs, ({ kind, depth, begin, end }, key) => {
    // A loop comes straight after its continue construct.
    const before = controlFlow.constructs[key - 1];
    const whole = kind === "loop" && before?.kind === "continue" && before.begin === end ? before.end : end;
    if (key === 0) return;
    spans.push({ key, kind, depth, begin: positionOf(begin), end: positionOf(end), wholeEnd: positionOf(whole) });
  });
  spans.sort((a, b) => a.begin - b.begin || a.depth - b.depth);
  const shortened = shortenApart(
    blocks.map(({ label }) => label),
    longestLabel,
  );
  return {
    functionId,
    controlFlow,
    blocks: [...byId.values()],
    ordered,
    byId,
    spans,
    links: links.concat(neverTaken),
    shortened,
  };
}

export async function askFlow(module: RemoteModule, functionId: number): Promise<Flow> {
  const answers = await Promise.all([module.ask("blocks", functionId), module.ask("controlFlow", functionId)]);
  return indexFlow(functionId, ...answers);
}

/** The constructs that hold a position, from the outside in. */
export const spansAround = ({ spans }: Flow, position: number | undefined) =>
  position === undefined ? [] : spans.filter(({ begin, wholeEnd }) => begin <= position && position < wholeEnd);
