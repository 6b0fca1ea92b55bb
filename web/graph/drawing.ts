// What a layout makes, and the canvas and the SVG export draw.
import type { LucideIcon } from "lucide-preact";
import type { ListingLine } from "spirv-inspector";
import type { Tone } from "../ui/controls.tsx";
import type { Box, Point, Size } from "./geometry.ts";
import { monoWidth, smallWidth } from "./lettering.ts";
import type { LineKind } from "./line-styles.ts";

export interface NodeLook {
  /** The id that it stands for, negated if this is that id's second node. */
  id: number;
  /** Drawn whole, like the detail: whoever makes the look cuts what is too long. */
  title: string;
  detail: string;
  /** Drawn before the title: a position, or the icon of a kind. */
  badge: string | LucideIcon;
  shape: "box" | "pill" | "stack" | "ghost";
  tone: Tone;
  /** The text of a button on its edge that shows what it hides. */
  more?: string;
  /** Instructions to list under the title. */
  lines?: Pick<ListingLine, "instruction" | "tokens">[];
}

interface Placed extends Box {
  /** The index of the innermost region around it. */
  within?: number;
}

export interface GraphNode extends NodeLook, Placed {}

export interface Link {
  from: number;
  to: number;
  kind: LineKind;
  /** The condition on which it is taken. */
  when?: string;
}

export interface GraphEdge extends Link {
  /** They stop short of the target by the length of an arrowhead. */
  points: Point[];
  /** Whether the points are those of a spline, rather than corners. */
  curved: boolean;
  bounds: Box;
  /** The middle of the room that is left for its condition. */
  labelAt?: Point;
}

export interface RegionLook {
  /** Names it to `onFold`. A region without one does not fold. */
  key?: number;
  label: string;
  /** Tells it from other regions of its kind, for those who cannot see where it is. */
  description: string;
  tone: Tone;
}

export interface Region extends RegionLook, Placed {}

export interface Drawing extends Size {
  nodes: GraphNode[];
  edges: GraphEdge[];
  /** Outer ones first. */
  regions: Region[];
  direction: "down" | "right";
  /** Whether there were too many edges for each to have a line of its own. */
  crowded?: boolean;
}

export interface Mark {
  tone: Tone;
  /** Says in a word what the tone means. */
  tag?: string;
  /** Fills the node with the tone. Otherwise only its tag has it. */
  filled?: boolean;
}

/** What a selection, a problem, a step or a comparison adds to a drawing without moving anything. */
export interface Marks {
  nodes: Map<number, Mark>;
  /** Drawn boldly: along the drawing's own edge if it has one, and otherwise as an arc. */
  edges: { from: number; to: number; tone: Tone }[];
  /** What each tone stands for, in the legend. */
  meanings: Partial<Record<Tone, string>>;
  /** Takes the drawing's own colours away, for marks that give them other meanings. */
  monochrome?: boolean;
  /** If this is given, all other nodes fade. */
  lit?: Set<number>;
  /** If this is given, all other nodes keep their number to themselves. */
  numbered?: Set<number>;
  /** The instruction to pick out, where nodes list theirs. */
  instruction?: number;
}

export const arrowLength = 7;
export const nodeHeight = 38;
export const lineHeight = 16;

export const badgeWidth = (badge: NodeLook["badge"]) =>
  typeof badge === "string" ? Math.max(22, 8 + badge.length * 7.7) : 22;

export const heightOf = ({ lines = [] }: NodeLook) => nodeHeight + (lines.length && lines.length * lineHeight + 9);

export function widthOf({ title, detail, badge, lines = [] }: NodeLook): number {
  const listed = lines.map(({ tokens }) => tokens.reduce((width, { text }) => width + monoWidth(text), 20));
  const text = Math.max(monoWidth(title, 12), smallWidth(detail));
  return 2 * Math.ceil(Math.max(badgeWidth(badge) + text + 22, ...listed) / 2);
}
