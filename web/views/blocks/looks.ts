import type { Block } from "spirv-inspector";
import type { NodeLook, RegionLook } from "../../graph/drawing.ts";
import { counted } from "../../ui/format.ts";
import { constructTones, type Flow, type Span } from "./flow.ts";

export function blockLook({ controlFlow, lines, shortened }: Flow, block: Block): NodeLook {
  const { id, label, position, construct, reachable, targets, terminator, instructionCount } = block;
  const size = counted(instructionCount - 1, "op");
  const ending = targets.length > 0 ? undefined : (terminator ?? "no terminator");
  return {
    id,
    title: `%${shortened(label)}`,
    detail: reachable ? [size, ending].filter(Boolean).join(" · ") : "unreachable",
    lines: lines?.get(id),
    badge: String(position ?? "–"),
    shape: reachable ? "box" : "ghost",
    tone: constructTones[controlFlow.constructs[construct ?? 0]?.kind ?? "function"],
  };
}

/** A folded construct is drawn as its first block, with the rest stacked behind it. */
export const foldedLook = (flow: Flow, first: Block, { kind, begin, wholeEnd }: Span): NodeLook => ({
  ...blockLook(flow, first),
  detail: `${kind} · ${counted(wholeEnd - begin, "block")}`,
  shape: "stack",
  tone: constructTones[kind],
  more: "unfold",
  lines: undefined,
});

export const regionLook = (first: Block, { key, kind }: Span): RegionLook => ({
  key,
  label: kind,
  description: `${kind} at %${first.label}`,
  tone: constructTones[kind],
});
