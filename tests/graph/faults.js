// What would make a drawing wrong, found by plain geometry.

const right = ({ x, width }) => x + width;
const bottom = ({ y, height }) => y + height;
/** Boxes that only meet may differ by rounding. */
const isBefore = (a, b) => a < b - 0.05;
const overlap = (a, b) =>
  isBefore(a.x, right(b)) && isBefore(b.x, right(a)) && isBefore(a.y, bottom(b)) && isBefore(b.y, bottom(a));
export const holds = (a, b) => a.x <= b.x && a.y <= b.y && right(b) <= right(a) && bottom(b) <= bottom(a);

/** The pairs of items whose boxes come level with each other. No other pair can meet. */
function* pairs(items) {
  const sorted = items.map((item) => ({ item, box: item.bounds ?? item })).sort((a, b) => a.box.y - b.box.y);
  for (const [index, { item, box }] of sorted.entries()) {
    for (let at = index + 1; sorted[at]?.box.y <= bottom(box) + 3; at++) yield [item, sorted[at].item];
  }
}

export const overlapping = (boxes) => [...pairs(boxes)].filter(([a, b]) => overlap(a, b));

const distanceTo = (box, { x, y }) =>
  Math.hypot(Math.max(box.x - x, 0, x - right(box)), Math.max(box.y - y, 0, y - bottom(box)));

const runsOf = ({ points }) =>
  points.slice(1).map((to, index) => {
    const from = points[index];
    const [width, height] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
    return { x: Math.min(from.x, to.x), y: Math.min(from.y, to.y), width, height };
  });

function* edgeFaults(edges, nodes) {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const runs = [];
  for (const edge of edges) {
    const name = `${edge.from} -> ${edge.to}`;
    if (distanceTo(byId.get(edge.from), edge.points[0]) > 2) yield `${name} starts away from its source`;
    if (distanceTo(byId.get(edge.to), edge.points.at(-1)) > 10) yield `${name} ends away from its target`;
    for (const run of edge.curved ? [] : runsOf(edge)) {
      if (run.width > 0 && run.height > 0) yield `${name} slants`;
      runs.push({ ...run, name });
    }
  }
  for (const [a, b] of overlapping([...runs, ...nodes])) {
    if (!a.name !== !b.name) yield `${a.name ?? b.name} runs through ${a.id ?? b.id}`;
  }
}

/** Whether two straight runs lie along each other, so closely that they look like one line. */
function runTogether(p, q) {
  const upright = p.width === 0 && q.width === 0 && Math.abs(p.x - q.x) < 3 && p.y < bottom(q) && q.y < bottom(p);
  const level = p.height === 0 && q.height === 0 && Math.abs(p.y - q.y) < 3 && p.x < right(q) && q.x < right(p);
  return upright || level;
}

/** Branches of different blocks may join on their way to one target. Any other shared line could be misread. */
function* sharedLines(edges) {
  const straight = edges.filter(({ curved }) => !curved).map((edge) => ({ ...edge, runs: runsOf(edge) }));
  for (const [a, b] of pairs(straight)) {
    if (a.from === b.from || a.to === b.to || !a.runs.some((p) => b.runs.some((q) => runTogether(p, q)))) continue;
    yield `${a.from} -> ${a.to} hides ${b.from} -> ${b.to}`;
  }
}

/** The squares, two pixels wide, that a spline passes through. */
function squaresOf({ points }) {
  const squares = new Set();
  for (let at = 0; at + 3 < points.length; at += 3) {
    const [a, b, c, d] = points.slice(at, at + 4);
    const steps = Math.ceil(Math.hypot(d.x - a.x, d.y - a.y)) + 1;
    for (let step = 0; step <= steps; step++) {
      const [t, u] = [step / steps, 1 - step / steps];
      const along = (axis) => u ** 3 * a[axis] + 3 * u * t * (u * b[axis] + t * c[axis]) + t ** 3 * d[axis];
      squares.add(Math.floor(along("x") / 2) * 2 ** 24 + Math.floor(along("y") / 2));
    }
  }
  return squares;
}

/** Curves that cross share a few squares, and curves that run together share many. */
function* sharedCurves(edges) {
  // Blocks that move far together, between the two orders, are a bundle that only a selection picks apart.
  const curves = edges
    .filter(({ curved, kind }) => curved && kind !== "moves")
    .map((edge) => ({ ...edge, squares: squaresOf(edge) }));
  for (const [a, b] of pairs(curves)) {
    if (a.from === b.from || a.to === b.to) continue;
    const shared = [...a.squares].filter((square) => b.squares.has(square)).length;
    if (shared > 20) yield `${a.from} -> ${a.to} hides ${b.from} -> ${b.to}`;
  }
}

export function faultsOf({ nodes, edges, regions, width, height }) {
  const page = { x: -1, y: -1, width: width + 2, height: height + 2 };
  return [
    ...[...nodes, ...regions].filter((box) => !holds(page, box)).map((box) => `${box.id ?? box.label} is off the page`),
    ...overlapping(nodes).map(([a, b]) => `${a.id} overlaps ${b.id}`),
    ...overlapping([...regions, ...nodes]).flatMap(([a, b]) =>
      (a.label || b.label) && !holds(a, b) && !holds(b, a)
        ? `${b.description ?? b.id} straddles ${a.description ?? a.id}`
        : [],
    ),
    ...edgeFaults(edges, nodes),
    ...sharedLines(edges),
    ...sharedCurves(edges),
  ];
}
