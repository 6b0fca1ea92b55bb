import type { Block, Diagnostic, Value } from "spirv-inspector";
import { type Mark, type Marks, shorten } from "../../graph/drawing.ts";
import { lineStyles } from "../../graph/line-styles.ts";
import { toneOf } from "../../graph/problem-note.tsx";
import type { Flow } from "./flow.ts";
import type { Mode } from "./modes.ts";
import { inFile } from "./order-layout.ts";

export interface Phi extends Value {
  /** The label of each incoming value. */
  inputs: string[];
}

export interface Focus {
  mode: Mode;
  block?: Block;
  phi?: Phi;
  /** Those of this function. */
  problems: Diagnostic[];
  picked?: Diagnostic;
}

function markBlock(marks: Marks, flow: Flow, block: Block, mode: Mode) {
  const tag = (id: number | undefined, mark: Mark) => id !== undefined && id !== block.id && marks.nodes.set(id, mark);
  if (mode === "order") {
    tag(inFile(block.id), { tone: "accent", filled: true });
    if (block.position !== undefined) marks.edges.push({ from: inFile(block.id), to: block.id, tone: "accent" });
  } else if (mode === "dominators") {
    for (let at: Block | undefined = block; at?.dominator !== undefined; at = flow.byId.get(at.dominator)) {
      tag(at.dominator, { tone: "accent", filled: true, tag: "dominates" });
      marks.edges.push({ from: at.dominator, to: at.id, tone: "accent" });
    }
  } else {
    tag(block.dominator, { tone: "neutral", tag: "dominator" });
    tag(block.merge, { tone: "accent", tag: "merge" });
    tag(block.continueTarget, { tone: "teal", tag: "continue target" });
    for (const { from, to, kind } of flow.links) {
      const { tone } = lineStyles[kind];
      if (from === block.id || to === block.id)
        marks.edges.push({ from, to, tone: tone === "neutral" ? "accent" : tone });
    }
  }
}

function markPhi(marks: Marks, { block, label, incoming = [], inputs }: Phi) {
  marks.nodes.set(block, { tone: "accent", tag: `phi %${shorten(label, 16)}` });
  incoming.forEach(({ parent }, index) => {
    marks.nodes.set(parent, { tone: "amber", filled: true, tag: `gives %${shorten(inputs[index] ?? "", 16)}` });
    marks.edges.push({ from: parent, to: block, tone: "amber" });
  });
}

/** What the selection and the problems add to the drawing of a function. */
export function blockMarks(flow: Flow, { mode, block, phi, problems, picked }: Focus): Marks {
  const marks: Marks = { nodes: new Map(), edges: [] };
  if (phi && mode === "graph" && !picked) markPhi(marks, phi);
  else if (block && !picked) markBlock(marks, flow, block, mode);
  for (const problem of picked ? [picked] : problems) {
    const { edge, block = edge?.from, severity } = problem;
    const tone = toneOf(problem);
    if (block !== undefined) marks.nodes.set(block, { tone, tag: severity, filled: problem === picked });
    if (edge && mode === "graph") marks.edges.push({ ...edge, tone });
  }
  return marks;
}

/** Moves the marks of hidden blocks to the folded constructs that hide them. */
export function marksOnShow(marks: Marks, standIn?: (block: number) => number | undefined): Marks {
  if (!standIn) return marks;
  const shown = (block: number) => standIn(block) ?? block;
  const isHidden = ({ from, to }: Marks["edges"][number]) => from !== to && shown(from) === shown(to);
  return {
    nodes: new Map([...marks.nodes].map(([id, mark]) => [shown(id), mark])),
    edges: marks.edges
      .filter((edge) => !isHidden(edge))
      .map(({ from, to, tone }) => ({ from: shown(from), to: shown(to), tone })),
  };
}
