// The parts of a drawing as SVG. They have no state and no handlers, so that the export can draw them too.
import type { Tone } from "../ui/controls.tsx";
import {
  arrowLength,
  badgeWidth,
  type GraphEdge,
  type GraphNode,
  lineHeight,
  type Mark,
  nodeHeight,
  type Region,
  shorten,
  smallWidth,
} from "./drawing.ts";
import { type Point, roundedPath, splinePath, towards } from "./geometry.ts";
import { type LineStyle, lineStyles } from "./line-styles.ts";

const heads: Record<LineStyle["head"], string> = {
  filled: `M0-3.2 ${arrowLength - 1} 0 0 3.2Z`,
  hollow: `M0-3.4 ${arrowLength - 1} 0 0 3.4Z`,
  diamond: `M-4 0 1-3.6 ${arrowLength - 1} 0 1 3.6Z`,
};

interface LineProps {
  points: Point[];
  curved?: boolean;
  style: Pick<LineStyle, "dashes" | "head">;
}

export function Line({ points, curved, style }: LineProps) {
  // Drawn from the target back, so that the dashes of edges that share their last stretch coincide.
  const backwards = points.toReversed();
  const [end = { x: 0, y: 0 }] = backwards;
  const before = backwards.find(({ x, y }) => x !== end.x || y !== end.y) ?? end;
  const degrees = Math.round((Math.atan2(end.y - before.y, end.x - before.x) * 180) / Math.PI);
  return (
    <>
      <path class="graph-line" d={(curved ? splinePath : roundedPath)(backwards)} stroke-dasharray={style.dashes} />
      <path
        class={`graph-head ${style.head}`}
        d={heads[style.head]}
        transform={`translate(${end.x} ${end.y}) rotate(${degrees})`}
      />
    </>
  );
}

export function EdgeShape({ edge, bold, faded }: { edge: GraphEdge; bold?: Tone; faded?: boolean }) {
  const style = lineStyles[edge.kind];
  return (
    <g
      class={`graph-edge tone-${bold ?? style.tone}${bold ? " bold" : ""}${faded ? " faded" : ""}`}
      data-edge={`${edge.from} ${edge.to}`}
      data-kind={edge.kind}
    >
      <Line points={edge.points} curved={edge.curved} style={style} />
    </g>
  );
}

/** A truth value sits where its edge starts. Case values sit where it ends, as all of a switch's edges start together. */
export function Condition({ edge: { when = "", points } }: { edge: GraphEdge }) {
  const letter = { true: "T", false: "F" }[when];
  const [start, next] = points;
  const at = letter ? start && next && towards(start, next, 5) : points.at(-1);
  if (!at) return null;
  return (
    <g class="graph-condition" transform={`translate(${at.x} ${at.y})`}>
      {letter && <circle r="6" />}
      <text class={letter ? "letter" : "cases"} x={letter ? 0 : 8} y="3">
        {letter ?? shorten(when, 16)}
      </text>
    </g>
  );
}

export function RegionShape({ region, foldable }: { region: Region; foldable?: boolean }) {
  const { key, label, description, tone, x, y, width, height } = region;
  const folds = foldable && key !== undefined;
  return (
    <g class={`graph-region tone-${tone}`} transform={`translate(${x} ${y})`} data-region={description}>
      <rect class="graph-area" width={width} height={height} rx="10" />
      <g role={folds ? "button" : undefined} aria-label={folds ? `Fold the ${description}` : undefined} data-fold={key}>
        {folds && <rect class="graph-hit" x="3" y="2" width={smallWidth(label) + 28} height="18" rx="6" />}
        {folds && <path class="graph-chevron" d="M9 9.5l3 3 3-3" />}
        <text x={folds ? 20 : 10} y="14.5">
          {label}
        </text>
      </g>
    </g>
  );
}

/** Sits on a node's right-hand corner, clear of the edges that meet the middle of its side. */
function Chip({ text, nodeWidth, y }: { text: string; nodeWidth: number; y: number }) {
  const width = smallWidth(text) + 11;
  const right = Math.max(nodeWidth + 5, nodeWidth / 2 + 10 + width);
  return (
    <>
      <rect x={right - width} y={y - 7.5} width={width} height="15" rx="7.5" />
      <text x={right - width / 2} y={y + 3.4}>
        {text}
      </text>
    </>
  );
}

function Lines({ node: { lines = [], width }, picked }: { node: GraphNode; picked?: number }) {
  return lines.map(({ instruction, tokens }, index) => (
    <g
      key={instruction}
      transform={`translate(0 ${nodeHeight + 3 + index * lineHeight})`}
      data-instruction={instruction}
    >
      {index === 0 && <path class="graph-divider" d={`M1-3H${width - 1}`} />}
      <rect class={instruction === picked ? "graph-picked" : "graph-hit"} x="1" width={width - 2} height={lineHeight} />
      <text class="graph-code" x="10" y="12">
        {tokens.map(({ kind, text, id }, at) => (
          <tspan key={at} class={`token-${kind}`} data-spirv-id={id}>
            {text}
          </tspan>
        ))}
      </text>
    </g>
  ));
}

interface NodeProps {
  node: GraphNode;
  mark?: Mark;
  faded?: boolean;
  selected?: boolean;
  /** Leaves out what is too small to read. */
  distant?: boolean;
  elementId?: string;
  unnumbered?: boolean;
  instruction?: number;
}

export function NodeShape({ node, mark, faded, selected, distant, elementId, unnumbered, instruction }: NodeProps) {
  const { id, title, detail, shape, more, width, height } = node;
  const Badge = unnumbered ? "?" : node.badge;
  const radius = shape === "pill" ? height / 2 : 7;
  const slot = badgeWidth(node.badge);
  const states = [shape, mark?.filled && "filled", faded && "faded", selected && "selected"].filter(Boolean).join(" ");
  return (
    <g transform={`translate(${node.x} ${node.y})`}>
      {/* biome-ignore lint/a11y/useSemanticElements: SVG has no button */}
      <g
        id={elementId}
        class={`graph-node ${states} tone-${mark?.filled ? mark.tone : node.tone}`}
        role="button"
        aria-label={distant ? title : undefined}
        aria-current={selected || undefined}
        data-node={id}
        data-spirv-id={node.lines ? undefined : Math.abs(id)}
      >
        {selected && <rect class="graph-ring" x="-3" y="-3" width={width + 6} height={height + 6} rx={radius + 3} />}
        {shape === "stack" && <rect class="graph-body" x="4" y="4" width={width - 8} height={height} rx={radius} />}
        <rect class="graph-body" width={width} height={height} rx={radius} />
        {!distant && (
          <>
            <rect class="graph-slot" x="8" y="8" width={slot} height="22" rx={shape === "pill" ? 11 : 5} />
            {typeof Badge === "string" ? (
              <text class="graph-badge" x={8 + slot / 2} y="23">
                {Badge}
              </text>
            ) : (
              <Badge class="graph-icon" x={12} y={12} size={14} />
            )}
            <text class="graph-title" x={slot + 15} y={detail ? 17 : 23}>
              {shorten(title)}
            </text>
            <text class="graph-detail" x={slot + 15} y="30">
              {shorten(detail)}
            </text>
            <Lines node={node} picked={instruction} />
          </>
        )}
        {mark?.tag && !distant && (
          <g class={`graph-tag tone-${mark.tone}`}>
            <Chip text={mark.tag} nodeWidth={width} y={-3} />
          </g>
        )}
      </g>
      {more && !distant && (
        // biome-ignore lint/a11y/useSemanticElements: SVG has no button
        <g class="graph-more" role="button" aria-label={`${more}: expand ${title}`} data-expand={id}>
          <Chip text={more} nodeWidth={width} y={height + 3} />
        </g>
      )}
    </g>
  );
}
