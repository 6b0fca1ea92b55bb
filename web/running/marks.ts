// The path of the invocation that is being debugged, as marks on a function's blocks.
import type { Marks } from "../graph/drawing.ts";
import { noMarks } from "../graph/marks.ts";
import { formatNumber } from "../ui/format.ts";
import type { TimelinePlayhead } from "./playhead.ts";

export const laneCount = (lanes: number) => lanes.toString(2).replaceAll("0", "").length;

export function pathMarks({ timeline, index, step }: TimelinePlayhead, isDrawn: (block: number) => boolean): Marks {
  const { visits, current } = timeline.blocksAt(index);
  const marks = {
    ...noMarks({ accent: "running now", green: "path taken: ×runs · active/all lanes" }),
    monochrome: true,
  };
  const { length } = timeline.trace.subgroup;
  for (const [block, { count, lanes, from }] of visits) {
    if (!isDrawn(block)) continue;
    const active = laneCount(block === current ? step.lanes : lanes);
    const tag = `×${formatNumber(count)}${active < length ? ` · ${active}/${length}` : ""}`;
    marks.nodes.set(block, { tone: block === current ? "accent" : "green", tag, filled: true });
    for (const source of from) marks.edges.push({ from: source, to: block, tone: "green" });
  }
  return marks;
}
