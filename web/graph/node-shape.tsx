// A node as SVG: its box, what is written in it, and the chips on its corners.
import type { Tone } from "../ui/controls.tsx";
import { badgeWidth, type GraphNode, lineHeight, type Mark, nodeHeight } from "./drawing.ts";
import { Chip, DistantName } from "./label-shapes.tsx";
import type { Label } from "./labels.ts";

export type NodeLabels = Partial<Record<"name" | "tag" | "more", Label>>;

interface Props {
  node: GraphNode;
  tone: Tone;
  mark?: Mark;
  labels: NodeLabels;
  magnify: number;
  faded?: boolean;
  selected?: boolean;
  elementId?: string;
  unnumbered?: boolean;
  /** The one to pick out among those that it lists. */
  instruction?: number;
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

function Contents({ node, unnumbered, instruction }: Props) {
  const { x, y, title, detail, shape } = node;
  const Badge = unnumbered ? "?" : node.badge;
  const slot = badgeWidth(node.badge);
  return (
    <g transform={`translate(${x} ${y})`}>
      <rect class="graph-slot" x="7" y="8" width={slot} height="22" rx={shape === "pill" ? 11 : 5} />
      {typeof Badge === "string" ? (
        <text class="graph-badge" x={7 + slot / 2} y="23">
          {Badge}
        </text>
      ) : (
        <Badge class="graph-icon" x={11} y={12} size={14} />
      )}
      <text class="graph-title" x={slot + 13} y={detail ? 16.5 : 23}>
        {title}
      </text>
      <text class="graph-detail" x={slot + 13} y="30.5">
        {detail}
      </text>
      <Lines node={node} picked={instruction} />
    </g>
  );
}

export function NodeShape(props: Props) {
  const { node, tone, mark, labels, magnify, faded, selected } = props;
  const { id, title, shape, x, y, width, height } = node;
  const isDistant = magnify > 1;
  // From afar, a node is named by what is left of its text, and described by the whole.
  const wholeName = [title, mark?.tag].filter(Boolean).join(" ");
  const radius = shape === "pill" ? height / 2 : 7;
  const states = [shape, mark?.filled && "filled", faded && "faded", selected && "selected"].filter(Boolean).join(" ");
  const ring = { x: x - 3, y: y - 3, width: width + 6, height: height + 6, rx: radius + 3 };
  return (
    <g>
      {/* biome-ignore lint/a11y/useSemanticElements: SVG has no button */}
      <g
        id={props.elementId}
        class={`graph-node ${states} tone-${tone}`}
        role="button"
        aria-label={isDistant && !labels.name ? wholeName : undefined}
        aria-description={isDistant && labels.name ? wholeName : undefined}
        aria-current={selected || undefined}
        data-node={id}
        data-spirv-id={node.lines && !isDistant ? undefined : Math.abs(id)}
      >
        {selected && <rect class="graph-ring" {...ring} />}
        {shape === "stack" && (
          <rect class="graph-body" x={x + 4} y={y + 4} width={width - 8} height={height} rx={radius} />
        )}
        <rect
          class="graph-body"
          x={x}
          y={y}
          width={width}
          height={height}
          rx={radius}
          stroke-dasharray={shape === "ghost" ? "4 3" : undefined}
        />
        {isDistant ? labels.name && <DistantName label={labels.name} magnify={magnify} /> : <Contents {...props} />}
        {labels.tag && (
          <g class={`graph-tag tone-${mark?.tone}`}>
            <Chip label={labels.tag} magnify={magnify} />
          </g>
        )}
      </g>
      {labels.more && (
        // biome-ignore lint/a11y/useSemanticElements: SVG has no button
        <g class="graph-more" role="button" aria-label={`${node.more}: expand ${title}`} data-expand={id}>
          <Chip label={labels.more} magnify={magnify} />
        </g>
      )}
    </g>
  );
}
