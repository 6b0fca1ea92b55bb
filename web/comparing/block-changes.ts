// What a comparison says about the blocks and edges of one function of the later module.
import type { Block } from "spirv-inspector";
import type { Marks } from "../graph/drawing.ts";
import { noMarks } from "../graph/marks.ts";
import { counted } from "../ui/format.ts";
import { lastAtMost } from "../ui/sorted.ts";
import { changeTones } from "./tally.tsx";
import type { Compared } from "./use-comparison.ts";

type Kind = "added" | "changed" | "moved";

const edgesOf = (blocks: Block[]) =>
  new Map(blocks.flatMap(({ id, targets }) => targets.map(({ block }) => [`${id} ${block}`, { from: id, to: block }])));

/** The kind of change in each block, by its id. */
function changedBlocks({ diff }: Compared, blocks: Block[]): Map<number, Kind> {
  const starts = blocks.map(({ instruction }) => instruction);
  const kinds = new Map<number, Kind>();
  // A removed instruction counts for the block of the one that it followed, unless its whole block went.
  let last = -1;
  for (const { kind, after, count } of diff.runs) {
    const [from, to] = after === undefined ? [last, last] : [after, after + count - 1];
    last = to;
    if (kind === "same") continue;
    for (let at = lastAtMost(starts, from); (starts[at] ?? Infinity) <= to; at++) {
      const { id, instruction, instructionCount } = blocks[at] as Block;
      const end = instruction + instructionCount - (kind === "removed" ? 1 : 0);
      if (from >= end || kinds.get(id) === "added") continue;
      const isWhole = from <= instruction && (kind === "added" || kind === "moved");
      kinds.set(id, isWhole && !kinds.has(id) ? kind : "changed");
    }
  }
  return kinds;
}

/** The marks to draw, and a sentence that also counts what is gone and so cannot be drawn. */
export async function blockChanges(compared: Compared, functionId: number): Promise<{ marks: Marks; tally: string }> {
  const { before, after, diff } = compared;
  const later = new Map(diff.ids);
  const partner = before.functions.find(({ id }) => later.get(id) === functionId);
  const [blocks, formerBlocks] = await Promise.all([
    after.ask("blocks", functionId),
    partner ? before.ask("blocks", partner.id) : [],
  ]);
  const renumbered = (id: number) => later.get(id) ?? -id;
  const formerEdges = edgesOf(
    formerBlocks.map((block) => ({
      ...block,
      id: renumbered(block.id),
      targets: block.targets.map((target) => ({ ...target, block: renumbered(target.block) })),
    })),
  );
  const edges = edgesOf(blocks);
  const kinds = changedBlocks(compared, blocks);

  const marks = noMarks({
    [changeTones.added]: "added",
    [changeTones.changed]: "changed",
    [changeTones.moved]: "moved",
  });
  marks.monochrome = kinds.size > 0;
  for (const [id, kind] of kinds) marks.nodes.set(id, { tone: changeTones[kind], tag: kind, filled: true });
  for (const [key, edge] of edges) if (!formerEdges.has(key)) marks.edges.push({ ...edge, tone: changeTones.added });

  const present = new Set(blocks.map(({ id }) => id));
  const blocksThatAre = (kind: Kind) => [...kinds.values()].filter((other) => other === kind).length;
  const counts: [number, string, string][] = [
    [blocksThatAre("changed"), "block", "changed"],
    [blocksThatAre("added"), "block", "added"],
    [blocksThatAre("moved"), "block", "moved"],
    [formerBlocks.filter(({ id }) => !present.has(renumbered(id))).length, "block", "removed"],
    [marks.edges.length, "edge", "added"],
    [[...formerEdges.keys()].filter((key) => !edges.has(key)).length, "edge", "removed"],
  ];
  const parts = counts.filter(([count]) => count > 0).map(([count, noun, verb]) => `${counted(count, noun)} ${verb}`);
  return { marks, tally: partner ? parts.join(", ") || "no block changed" : "this function is new" };
}
