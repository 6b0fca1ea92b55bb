// Makes and combines the marks that views put on a drawing.
import type { Diagnostic } from "spirv-inspector";
import type { Tone } from "../ui/controls.tsx";
import type { Marks } from "./drawing.ts";

export const toneOf = ({ severity }: Diagnostic) => (severity === "error" ? "red" : "amber");

/** An empty layer, with what its tones will stand for. */
export const noMarks = (meanings: Marks["meanings"] = {}): Marks => ({ nodes: new Map(), edges: [], meanings });

/** The meanings of the tones that some mark has. */
export function meaningsInUse({ nodes, edges, meanings }: Marks): [Tone, string][] {
  const tones = new Set<string>();
  for (const list of [nodes.values(), edges]) for (const { tone } of list) tones.add(tone);
  return Object.entries(meanings).filter(([tone]) => tones.has(tone)) as [Tone, string][];
}

/** Where two layers mark one node or edge, the upper wins. A tone that both use has both meanings. */
export function overlaid(lower: Marks, upper: Marks): Marks {
  const meanings: Marks["meanings"] = {};
  for (const [tone, meaning] of [lower, upper].flatMap(meaningsInUse)) {
    meanings[tone] = meanings[tone] ? `${meanings[tone]}, or ${meaning}` : meaning;
  }
  const nodes = new Map([...lower.nodes, ...upper.nodes]);
  return { ...lower, ...upper, nodes, edges: lower.edges.concat(upper.edges), meanings };
}
