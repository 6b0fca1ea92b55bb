import type { VNode } from "preact";
import type { Drawing, GraphNode, Marks } from "./drawing.ts";
import { ConditionLabel, DistantRegionLabel } from "./label-shapes.tsx";
import type { Label } from "./labels.ts";
import { lineStyles } from "./line-styles.ts";
import { type MarkedEdge, nameOf } from "./marked-edges.ts";
import { type NodeLabels, NodeShape } from "./node-shape.tsx";
import { EdgeShape, RegionShape } from "./shapes.tsx";

export interface Scene {
  marks: Marks;
  bold: MarkedEdge[];
  labels: Label[];
  /** As given to `placeLabels`. */
  magnify?: number;
  selected?: number;
  selectedElementId?: string;
  foldable?: boolean;
}

/** The shapes of a drawing, from the back to the front. The canvas and the SVG export both draw these. */
export function* shapesOf({ nodes, edges, regions }: Drawing, scene: Scene): Generator<VNode> {
  const { marks, bold, labels, magnify = 1, selected, foldable } = scene;
  const fades = (id: number) => marks.lit !== undefined && !marks.lit.has(id);
  const plain = marks.monochrome ? "neutral" : undefined;

  for (const region of regions) {
    const tone = plain ?? region.tone;
    yield <RegionShape key={region.description} region={region} tone={tone} foldable={foldable} bare={magnify > 1} />;
  }
  const boldEdges = new Set(bold.map(({ edge }) => edge));
  for (const edge of edges) {
    if (boldEdges.has(edge)) continue;
    const tone = plain ?? lineStyles[edge.kind].tone;
    yield <EdgeShape key={nameOf(edge)} edge={edge} tone={tone} faded={fades(edge.from) || fades(edge.to)} />;
  }
  for (const { edge, tone } of bold) yield <EdgeShape key={`bold ${nameOf(edge)}`} edge={edge} tone={tone} bold />;

  const onNodes = new Map<GraphNode, NodeLabels>();
  for (const label of labels) {
    if (label.role === "region" || label.role === "condition") continue;
    const own = onNodes.get(label.owner) ?? {};
    own[label.role] = label;
    onNodes.set(label.owner, own);
  }
  for (const node of nodes) {
    const own = onNodes.get(node) ?? {};
    const given = marks.nodes.get(node.id);
    // A mark whose tag found no room must still show.
    const mark = given?.tag && !own.tag ? { ...given, filled: true } : given;
    yield (
      <NodeShape
        key={node.id}
        node={node}
        tone={mark?.filled ? mark.tone : (plain ?? node.tone)}
        mark={mark}
        labels={own}
        magnify={magnify}
        faded={fades(node.id)}
        selected={node.id === selected}
        elementId={node.id === selected ? scene.selectedElementId : undefined}
        unnumbered={marks.numbered && !marks.numbered.has(node.id)}
        instruction={marks.instruction}
      />
    );
  }

  for (const label of labels) {
    if (label.role === "condition") {
      yield <ConditionLabel key={`when ${nameOf(label.owner)}`} label={label} edge={label.owner} magnify={magnify} />;
    } else if (label.role === "region" && magnify > 1) {
      const { description, tone } = label.owner;
      yield <DistantRegionLabel key={`label ${description}`} label={label} tone={plain ?? tone} magnify={magnify} />;
    }
  }
}
