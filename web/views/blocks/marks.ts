// What the selection and the problems add to the drawing of a function. Each is a layer of marks, by block.
import type { Block, Diagnostic, Value } from "spirv-inspector";
import type { Mark, Marks } from "../../graph/drawing.ts";
import { lineStyles } from "../../graph/line-styles.ts";
import { noMarks, toneOf } from "../../graph/marks.ts";
import { shortenApart } from "../../ui/shorten.ts";
import type { Flow } from "./flow.ts";
import { inFile } from "./order-layout.ts";
import type { Mode } from "./state.ts";

export interface Phi extends Value {
  /** The label of each incoming value. */
  inputs: string[];
}

const blockMeanings: Record<Mode, string> = {
  graph: "of the selected block",
  order: "the selected block",
  dominators: "on every path to the selected block",
};

export function blockMarks(flow: Flow, block: Block, mode: Mode): Marks {
  const marks = noMarks({ accent: blockMeanings[mode] });
  const tag = (id: number | undefined, mark: Mark) => id !== undefined && id !== block.id && marks.nodes.set(id, mark);
  if (mode === "order") {
    tag(inFile(block.id), { tone: "accent", filled: true });
    if (block.position !== undefined) marks.edges.push({ from: inFile(block.id), to: block.id, tone: "accent" });
  } else if (mode === "dominators") {
    for (let at: Block | undefined = block; at?.dominator !== undefined; at = flow.byId.get(at.dominator)) {
      tag(at.dominator, { tone: "accent", filled: true });
      marks.edges.push({ from: at.dominator, to: at.id, tone: "accent" });
    }
  } else {
    tag(block.dominator, { tone: "accent", tag: "dominator" });
    tag(block.merge, { tone: "accent", tag: "merge" });
    tag(block.continueTarget, { tone: "accent", tag: "continue target" });
    for (const { from, to, kind } of flow.links) {
      const { tone } = lineStyles[kind];
      if (from === block.id || to === block.id)
        marks.edges.push({ from, to, tone: tone === "neutral" ? "accent" : tone });
    }
  }
  return marks;
}

export function phiMarks({ block, label, incoming = [], inputs }: Phi): Marks {
  const marks = noMarks({ accent: "gives the phi a value" });
  const short = shortenApart([label, ...inputs], 16);
  marks.nodes.set(block, { tone: "accent", tag: `phi %${short(label)}` });
  incoming.forEach(({ parent }, index) => {
    marks.nodes.set(parent, { tone: "accent", filled: true, tag: `gives %${short(inputs[index] ?? "")}` });
    marks.edges.push({ from: parent, to: block, tone: "accent" });
  });
  return marks;
}

/** A picked problem is shown alone. */
export function problemMarks(problems: Diagnostic[], picked: Diagnostic | undefined, mode: Mode): Marks {
  const marks = noMarks({ red: "error", amber: "warning" });
  for (const problem of picked ? [picked] : problems) {
    const { edge, block = edge?.from, severity } = problem;
    const tone = toneOf(problem);
    if (block !== undefined) marks.nodes.set(block, { tone, tag: severity, filled: problem === picked });
    if (edge && mode === "graph") marks.edges.push({ ...edge, tone });
  }
  return marks;
}

/** Moves the marks of hidden blocks to the folded constructs that hide them. A header's own mark comes first. */
export function marksOnShow(marks: Marks, standIn?: (block: number) => number | undefined): Marks {
  if (!standIn) return marks;
  const shown = (block: number) => standIn(block) ?? block;
  const isHidden = ({ from, to }: Marks["edges"][number]) => from !== to && shown(from) === shown(to);
  return {
    ...marks,
    nodes: new Map([...marks.nodes].map(([id, mark]) => [shown(id), marks.nodes.get(shown(id)) ?? mark])),
    edges: marks.edges
      .filter((edge) => !isHidden(edge))
      .map(({ from, to, tone }) => ({ from: shown(from), to: shown(to), tone })),
    lit: marks.lit && new Set([...marks.lit].map(shown)),
  };
}
