// Placed labels as SVG. Each is drawn at its size close up, and magnified as a whole.
import type { ComponentChildren } from "preact";
import type { Tone } from "../ui/controls.tsx";
import type { GraphEdge } from "./drawing.ts";
import type { Label } from "./labels.ts";
import { monoWidth } from "./lettering.ts";

/** From the middle of a line of text. */
const baseline = 3.9;
const stackedOffset = 5.5;

interface Props {
  label: Label;
  magnify: number;
}

/** Its children's origin is the middle of the label. */
function Magnified({ label: { x, y, width, height }, magnify, children }: Props & { children: ComponentChildren }) {
  return <g transform={`translate(${x + width / 2} ${y + height / 2}) scale(${magnify})`}>{children}</g>;
}

/** Text on a rounded plate. */
export function Chip({ label, magnify }: Props) {
  const [width, height] = [label.width / magnify, label.height / magnify];
  return (
    <Magnified label={label} magnify={magnify}>
      <rect x={-width / 2} y={-height / 2} width={width} height={height} rx={height / 2} />
      <text y={baseline}>{label.text}</text>
    </Magnified>
  );
}

/** A click selects the block that branches, whose facts list every case. */
export function ConditionLabel({ edge, ...props }: Props & { edge: GraphEdge }) {
  return (
    <g class="graph-condition" data-branch={edge.from}>
      <Chip {...props} />
    </g>
  );
}

export function DistantRegionLabel({ tone, ...props }: Props & { tone: Tone }) {
  return (
    <g class={`graph-region-label tone-${tone}`}>
      <Chip {...props} />
    </g>
  );
}

export function DistantName({ label, magnify }: Props) {
  const { number, text, width, stacked } = label;
  const left = -width / magnify / 2;
  const [numberAt, titleAt] = stacked
    ? [
        { x: -monoWidth(number ?? "") / 2, y: baseline - stackedOffset },
        { x: -monoWidth(text) / 2, y: baseline + stackedOffset },
      ]
    : [
        { x: left, y: baseline },
        { x: left + (number ? monoWidth(`${number} `) : 0), y: baseline },
      ];
  return (
    <Magnified label={label} magnify={magnify}>
      {number && (
        <text class="graph-number" {...numberAt}>
          {number}
        </text>
      )}
      {text && (
        <text class="graph-title distant" {...titleAt}>
          {text}
        </text>
      )}
    </Magnified>
  );
}
