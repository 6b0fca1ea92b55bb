// What would make a drawing wrong, found by plain geometry.

const right = ({ x, width }) => x + width;
const bottom = ({ y, height }) => y + height;
const overlap = (a, b) => a.x < right(b) && b.x < right(a) && a.y < bottom(b) && b.y < bottom(a);
export const holds = (a, b) => a.x <= b.x && a.y <= b.y && right(b) <= right(a) && bottom(b) <= bottom(a);
const pairs = (items) => items.flatMap((a, index) => items.slice(index + 1).map((b) => [a, b]));

const distanceTo = (box, { x, y }) =>
  Math.hypot(Math.max(box.x - x, 0, x - right(box)), Math.max(box.y - y, 0, y - bottom(box)));

const runsOf = ({ points }) =>
  points.slice(1).map((to, index) => {
    const from = points[index];
    const [width, height] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
    return { x: Math.min(from.x, to.x), y: Math.min(from.y, to.y), width, height };
  });

function* edgeFaults(edge, nodes) {
  const name = `${edge.from} -> ${edge.to}`;
  const [source, target] = [edge.from, edge.to].map((id) => nodes.find((node) => node.id === id));
  if (distanceTo(source, edge.points[0]) > 2) yield `${name} starts away from its source`;
  if (distanceTo(target, edge.points.at(-1)) > 10) yield `${name} ends away from its target`;
  for (const run of edge.curved ? [] : runsOf(edge)) {
    if (run.width > 0 && run.height > 0) yield `${name} slants`;
    for (const node of nodes) if (overlap(run, node)) yield `${name} runs through ${node.id}`;
  }
}

/** Edges may share a lane only if they share an end, or no one could tell where each goes. */
function areConfused(a, b) {
  if (a.curved || a.from === b.from || a.to === b.to) return false;
  const shareLane = (p, q) => p.width === 0 && q.width === 0 && p.x === q.x && p.y < bottom(q) && q.y < bottom(p);
  return runsOf(a).some((p) => runsOf(b).some((q) => shareLane(p, q)));
}

export function faultsOf({ nodes, edges, regions, width, height }) {
  const page = { x: -1, y: -1, width: width + 2, height: height + 2 };
  return [
    ...[...nodes, ...regions].filter((box) => !holds(page, box)).map((box) => `${box.id ?? box.label} is off the page`),
    ...pairs(nodes).flatMap(([a, b]) => (overlap(a, b) ? `${a.id} overlaps ${b.id}` : [])),
    ...pairs([...regions, ...nodes]).flatMap(([a, b]) =>
      a.label && overlap(a, b) && !holds(a, b) ? `${b.description ?? b.id} straddles the ${a.description}` : [],
    ),
    ...edges.flatMap((edge) => [...edgeFaults(edge, nodes)]),
    ...pairs(edges).flatMap(([a, b]) => (areConfused(a, b) ? `${a.from} -> ${a.to} hides ${b.from} -> ${b.to}` : [])),
  ];
}
