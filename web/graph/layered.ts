// Graphviz is told only sizes and links, and gives back only positions: no text of a module passes through it.
import { conditionText, conditionWidth } from "./conditions.ts";
import { type Drawing, heightOf, type Link, type NodeLook, widthOf } from "./drawing.ts";
import { boundsOf, type Point } from "./geometry.ts";
import { chipHeight } from "./lettering.ts";
import { smoothSplines } from "./smoothing.ts";

export interface Graph {
  nodes: NodeLook[];
  links: Link[];
  direction: Drawing["direction"];
  /** Brings the layers closer, for a pane that is short of room. */
  tight?: boolean;
  /** Nodes to line up in the first layer and in the last. In a column, they get one width. */
  first?: number[];
  last?: number[];
}

const pointsPerInch = 72;
/** Smoothing tries each edge against each node. */
const mostSmoothedPairs = 20_000;

/** In inches. A shallow graph has width to spare, and its fans need it. */
function layerGap({ links, direction, tight }: Graph): number {
  if (direction === "down") return links.some(({ when }) => when) ? 0.3 : tight ? 0.36 : 0.55;
  if (tight) return 0.4;
  const targets = new Set(links.map(({ to }) => to));
  const inner = new Set(links.map(({ from }) => from).filter((from) => targets.has(from)));
  return inner.size === 0 ? 1.9 : links.length > 30 ? 1.1 : 0.7;
}

function sized({ nodes, direction, first, last }: Graph) {
  const boxes = nodes.map((node) => ({ ...node, width: widthOf(node), height: heightOf(node) }));
  for (const layer of direction === "right" ? [new Set(first), new Set(last)] : []) {
    const members = boxes.filter(({ id }) => layer.has(id));
    const widest = members.reduce((most, { width }) => Math.max(most, width), 0);
    for (const member of members) member.width = widest;
  }
  return boxes;
}

/** An empty label of the condition's size. */
function roomForLabel({ when }: Link): string {
  const size = when && `width="${Math.ceil(conditionWidth(conditionText(when))) + 4}" height="${chipHeight + 2}"`;
  return size ? `label=<<table fixedsize="true" ${size}><tr><td></td></tr></table>>` : "";
}

export function toDot(graph: Graph): string {
  const { links, direction, first = [], last = [] } = graph;
  const inches = (points: number) => (points / pointsPerInch).toFixed(4);
  const sideways = direction === "right";
  // On a large graph, a few rounds of each search give nearly the same picture in a fraction of the time.
  const effort = links.length > 300 ? "nslimit=1 nslimit1=1 mclimit=0.2" : "";
  return [
    `digraph { graph [rankdir=${sideways ? "LR" : "TB"} ranksep=${layerGap(graph)} nodesep=${sideways ? 0.2 : 0.25} ${effort}]`,
    'node [shape=box fixedsize=true label=""]',
    `edge [arrowsize=0.55 ${sideways ? "tailport=e headport=w" : ""}]`,
    ...sized(graph).map(({ id, width, height }) => `${id} [width=${inches(width)} height=${inches(height)}]`),
    ...links.map((link) => `${link.from} -> ${link.to} [constraint=${link.kind !== "back"} ${roomForLabel(link)}]`),
    `{ rank=source; ${first.join(" ")} } { rank=sink; ${last.join(" ")} } }`,
  ].join("\n");
}

/** Reads lines of `node ID X Y …` and `edge FROM TO COUNT X Y X Y … [LABEL X Y] STYLE COLOUR`, in inches from the bottom left. */
export function fromPlain(graph: Graph, plain: string): Drawing {
  const centres = new Map<number, Point>();
  const splines = new Map<string, { points: Point[]; labelAt: Point }>();
  const size = { width: 0, height: 0 };
  for (const line of plain.replaceAll("\\\n", "").split("\n")) {
    const [record, ...fields] = line.split(" ");
    const number = (index: number) => Math.round(Number(fields[index]) * pointsPerInch * 10) / 10;
    const point = (index: number) => ({ x: number(index), y: size.height - number(index + 1) });
    if (record === "graph") Object.assign(size, { width: number(1), height: number(2) });
    if (record === "node") centres.set(Number(fields[0]), point(1));
    if (record !== "edge") continue;
    const points = Array.from({ length: Number(fields[2]) }, (_, index) => point(3 + 2 * index));
    splines.set(`${fields[0]} ${fields[1]}`, { points, labelAt: point(fields.length - 4) });
  }
  const nodes = sized(graph).map((node) => {
    const { x, y } = centres.get(node.id) ?? { x: 0, y: 0 };
    return { ...node, x: x - node.width / 2, y: y - node.height / 2 };
  });
  const smooths = graph.direction === "right" && nodes.length * graph.links.length <= mostSmoothedPairs;
  const smooth = smooths ? smoothSplines(graph.links, nodes) : undefined;
  const edges = graph.links.flatMap((link) => {
    const found = splines.get(`${link.from} ${link.to}`);
    const points = smooth?.get(link) ?? found?.points;
    const labelAt = link.when ? found?.labelAt : undefined;
    return points ? [{ ...link, points, labelAt, curved: true, bounds: boundsOf(points) }] : [];
  });
  return { ...size, nodes, edges, regions: [], direction: graph.direction };
}
