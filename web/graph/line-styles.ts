import type { EdgeKind } from "spirv-inspector";
import type { Tone } from "../ui/controls.tsx";

export type LineKind = EdgeKind | "unreachable" | "dominates" | "stays" | "moves" | "calls" | "uses" | "needs";

export interface LineStyle {
  label: string;
  meaning: string;
  tone: Tone;
  dashes?: string;
  head: "filled" | "hollow" | "diamond";
}

/**
 * An edge has the colour of the construct that it belongs to. Blue, amber and red are kept for marks. Kinds that can
 * share a drawing differ in dashes or head, so that colour is never the only sign.
 */
export const lineStyles: Record<LineKind, LineStyle> = {
  forward: { label: "forward", meaning: "An ordinary branch", tone: "neutral", head: "filled" },
  ifBreak: { label: "if break", meaning: "Leaves an if for its merge block", tone: "neutral", head: "hollow" },
  back: { label: "back", meaning: "Returns to an earlier block", tone: "violet", dashes: "7 4", head: "filled" },
  loopContinue: {
    label: "loop continue",
    meaning: "Goes to the loop's continue target",
    tone: "teal",
    dashes: "1 3.5",
    head: "filled",
  },
  loopBreak: {
    label: "loop break",
    meaning: "Leaves a loop for its merge block",
    tone: "violet",
    dashes: "8 3.5 1 3.5",
    head: "hollow",
  },
  switchBreak: {
    label: "switch break",
    meaning: "Leaves a switch for its merge block",
    tone: "green",
    dashes: "4 4",
    head: "hollow",
  },
  caseFallThrough: { label: "fallthrough", meaning: "Runs on into another case", tone: "green", head: "diamond" },
  unreachable: {
    label: "never taken",
    meaning: "Leaves a block that has no position",
    tone: "neutral",
    dashes: "1 6",
    head: "hollow",
  },
  dominates: {
    label: "immediately dominates",
    meaning: "The last block on every path",
    tone: "neutral",
    head: "filled",
  },
  stays: { label: "same place", meaning: "The two orders agree", tone: "neutral", dashes: "1 3.5", head: "hollow" },
  moves: { label: "moves", meaning: "The two orders differ", tone: "violet", head: "filled" },
  calls: { label: "calls", meaning: "A function calls another", tone: "neutral", head: "filled" },
  uses: { label: "uses", meaning: "A function names a variable", tone: "neutral", dashes: "5 3.5", head: "filled" },
  needs: {
    label: "needs",
    meaning: "Names it as a type or an operand",
    tone: "neutral",
    dashes: "1 3.5",
    head: "hollow",
  },
};
