// Graphviz is told only sizes and links, and gives back only positions: no text of a module passes through it.
import { type Drawing, type Link, type NodeLook, nodeHeight, nodeWidth } from "./drawing.ts";
import { boundsOf, type Point } from "./geometry.ts";

export interface Graph {
  nodes: NodeLook[];
  links: Link[];
  direction: "down" | "right";
  /** Nodes to line up in the last layer. */
  last?: number[];
}

const pointsPerInch = 72;

export function toDot({ nodes, links, direction, last = [] }: Graph): string {
  const sideways = direction === "right";
  // On a large graph, a few rounds of each search give nearly the same picture in a fraction of the time.
  const effort = links.length > 300 ? "nslimit=1 nslimit1=1 mclimit=0.2" : "";
  return [
    `digraph { graph [${sideways ? "rankdir=LR ranksep=0.5 nodesep=0.22" : "ranksep=0.45 nodesep=0.35"} ${effort}]`,
    `node [shape=box fixedsize=true label="" height=${nodeHeight / pointsPerInch}]`,
    `edge [arrowsize=0.55 ${sideways ? "tailport=e headport=w" : ""}]`,
    ...nodes.map((node) => `${node.id} [width=${(nodeWidth(node) / pointsPerInch).toFixed(4)}]`),
    ...links.map(({ from, to, kind }) =>
      kind === "back" ? `${from} -> ${to} [constraint=false]` : `${from} -> ${to}`,
    ),
    `{ rank=sink; ${last.join(" ")} } }`,
  ].join("\n");
}

/** Reads lines of `node ID X Y …` and `edge FROM TO COUNT X Y X Y …`, in inches from the bottom left. */
export function fromPlain(graph: Graph, plain: string): Drawing {
  const centres = new Map<number, Point>();
  const splines = new Map<string, Point[]>();
  const size = { width: 0, height: 0 };
  for (const line of plain.split("\n")) {
    const [record, ...fields] = line.split(" ");
    const number = (index: number) => Math.round(Number(fields[index]) * pointsPerInch * 10) / 10;
    const point = (index: number) => ({ x: number(index), y: size.height - number(index + 1) });
    if (record === "graph") Object.assign(size, { width: number(1), height: number(2) });
    if (record === "node") centres.set(Number(fields[0]), point(1));
    if (record !== "edge") continue;
    const points = Array.from({ length: Number(fields[2]) }, (_, index) => point(3 + 2 * index));
    splines.set(`${fields[0]} ${fields[1]}`, points);
  }
  const nodes = graph.nodes.map((node) => {
    const { x, y } = centres.get(node.id) ?? { x: 0, y: 0 };
    const width = nodeWidth(node);
    return { ...node, x: x - width / 2, y: y - nodeHeight / 2, width, height: nodeHeight };
  });
  const edges = graph.links.flatMap((link) => {
    const points = splines.get(`${link.from} ${link.to}`);
    return points ? [{ ...link, points, curved: true, bounds: boundsOf(points) }] : [];
  });
  return { ...size, nodes, edges, regions: [] };
}
