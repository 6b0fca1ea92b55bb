// Edges and regions as SVG. No shape has state or handlers, so that the export can draw them too.
import type { Tone } from "../ui/controls.tsx";
import { arrowLength, type GraphEdge, type Region } from "./drawing.ts";
import { type Point, roundedPath, splinePath } from "./geometry.ts";
import { regionLabelWidth } from "./labels.ts";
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

export function EdgeShape({
  edge,
  tone,
  bold,
  faded,
}: {
  edge: GraphEdge;
  tone: Tone;
  bold?: boolean;
  faded?: boolean;
}) {
  return (
    <g
      class={`graph-edge tone-${tone}${bold ? " bold" : ""}${faded ? " faded" : ""}`}
      data-edge={`${edge.from} ${edge.to}`}
      data-kind={edge.kind}
    >
      <Line points={edge.points} curved={edge.curved} style={lineStyles[edge.kind]} />
    </g>
  );
}

interface RegionProps {
  region: Region;
  tone: Tone;
  foldable?: boolean;
  /** Leaves the label to be drawn elsewhere. */
  bare?: boolean;
}

export function RegionShape({ region, tone, foldable, bare }: RegionProps) {
  const { key, label, description, x, y, width, height } = region;
  const folds = foldable && key !== undefined;
  return (
    <g class={`graph-region tone-${tone}`} transform={`translate(${x} ${y})`} data-region={description}>
      <rect class="graph-area" width={width} height={height} rx="10" />
      {!bare && (
        <g
          role={folds ? "button" : undefined}
          aria-label={folds ? `Fold the ${description}` : undefined}
          data-fold={key}
        >
          {folds && <rect class="graph-hit" x="3" y="2" width={regionLabelWidth(label)} height="18" rx="6" />}
          {folds && <path class="graph-chevron" d="M9 9.5l3 3 3-3" />}
          <text x={folds ? 20 : 10} y="14.5">
            {label}
          </text>
        </g>
      )}
    </g>
  );
}
