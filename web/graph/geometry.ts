export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface Box extends Point, Size {}

export const centreOf = (box: Box): Point => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });

export const clamp = (value: number, least: number, most: number) => Math.max(least, Math.min(most, value));

export const touches = (a: Box, b: Box) =>
  a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;

/** Unlike `touches`, this is false for boxes that only meet. */
export function overlap(a: Box, b: Box): boolean {
  const shared = (at: "x" | "y", length: "width" | "height") =>
    Math.min(a[at] + a[length], b[at] + b[length]) - Math.max(a[at], b[at]);
  return shared("x", "width") > 0.01 && shared("y", "height") > 0.01;
}

export const encloses = (a: Box, b: Box) =>
  a.x <= b.x && a.y <= b.y && b.x + b.width <= a.x + a.width && b.y + b.height <= a.y + a.height;

export function boundsOf(points: Point[]): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

const distance = (a: Point, b: Point) => Math.hypot(b.x - a.x, b.y - a.y);

/** The point at `length` from `from`, on the way to `to`. */
export function towards(from: Point, to: Point, length: number): Point {
  const share = length / (distance(from, to) || 1);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

const pair = ({ x, y }: Point) => `${Math.round(x * 10) / 10} ${Math.round(y * 10) / 10}`;

/** SVG path data for straight runs joined by round corners. */
export function roundedPath(points: Point[]): string {
  const steps = points.map((point, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (!before || !after) return `${before ? "L" : "M"}${pair(point)}`;
    const radius = Math.min(7, distance(before, point) / 2, distance(point, after) / 2);
    return `L${pair(towards(point, before, radius))}Q${pair(point)} ${pair(towards(point, after, radius))}`;
  });
  return steps.join("");
}

/** SVG path data for a start point and then three points for each cubic curve. */
export const splinePath = (points: Point[]) =>
  points.map((point, index) => `${["M", "C"][index] ?? " "}${pair(point)}`).join("");
