// A drawing as Graphviz text: the same nodes, regions, edges and tags, for Graphviz to lay out in its own way.
import { digraph, quoted } from "../../bindings/dot.ts";
import { inSlices } from "../ui/slices.ts";
import type { Drawing, GraphEdge, GraphNode, Marks } from "./drawing.ts";
import { lineStyles } from "./line-styles.ts";
import { markedEdges } from "./marked-edges.ts";

const nameOf = (id: number) => quoted(`n${id}`);

const styles: Record<GraphNode["shape"], string> = {
  box: "",
  pill: ", style=rounded",
  stack: ", shape=box3d",
  ghost: ", style=dashed",
};

function nodeLine({ id, badge, title, detail, shape, lines = [] }: GraphNode, { nodes }: Marks): string {
  const heading = typeof badge === "string" ? `${badge}: ${title}` : title;
  const listed = lines.map(({ tokens }) => tokens.map(({ text }) => text).join(""));
  const label = quoted(...[heading, detail, nodes.get(id)?.tag ?? "", ...listed].filter(Boolean));
  return `  ${nameOf(id)} [label=${label}${styles[shape]}];`;
}

const heads = { filled: "normal", hollow: "empty", diamond: "diamond" };
const selfEvident = new Set(["forward", "dominates", "stays", "calls", "uses", "needs"]);

function edgeLine({ from, to, kind, when = "" }: GraphEdge, isBold: boolean): string {
  const { label, dashes, head } = lineStyles[kind];
  const attributes = [
    `label=${quoted(...[when, selfEvident.has(kind) ? "" : label].filter(Boolean))}`,
    `arrowhead=${heads[head]}`,
    dashes && "style=dashed",
    isBold && "penwidth=2.5",
    kind === "back" && "constraint=false",
  ];
  return `  ${nameOf(from)} -> ${nameOf(to)} [${attributes.filter(Boolean).join(", ")}];`;
}

export async function toDotFile(name: string, drawing: Drawing, marks: Marks): Promise<string> {
  const { nodes, regions, edges, direction } = drawing;
  // What each region holds: a node's line, or the index of a region.
  const members = new Map<number | undefined, (string | number)[]>();
  const add = (within: number | undefined, member: string | number) =>
    members.get(within)?.push(member) ?? members.set(within, [member]);
  await inSlices(nodes, (node) => add(node.within, nodeLine(node, marks)));
  await inSlices(regions, ({ within }, index) => add(within, index));

  const lines = direction === "right" ? ["  rankdir=LR;"] : [];
  const waiting = members.get(undefined)?.toReversed() ?? [];
  for (let next = waiting.pop(); next !== undefined; next = waiting.pop()) {
    if (typeof next === "string") lines.push(next);
    else {
      lines.push(
        `  subgraph cluster_${next} { label=${quoted(regions[next]?.label ?? "")}; labeljust=l; style=rounded;`,
      );
      waiting.push("  }");
      for (const member of members.get(next)?.toReversed() ?? []) waiting.push(member);
    }
  }
  const bold = new Set(markedEdges(drawing, marks).map(({ edge }) => edge));
  await inSlices(new Set([...edges, ...bold]), (edge) => lines.push(edgeLine(edge, bold.has(edge))));
  return digraph(name, lines);
}
