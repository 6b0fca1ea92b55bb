import { Maximize, Minus, Plus } from "lucide-preact";
import { useId, useMemo, useRef } from "preact/hooks";
import { useStore } from "../state/store.ts";
import { Button } from "../ui/controls.tsx";
import { useCursor } from "../ui/cursor.ts";
import { counted } from "../ui/format.ts";
import { useCamera } from "./camera.ts";
import { cull } from "./cull.ts";
import type { Drawing, GraphNode, Marks } from "./drawing.ts";
import { useFraming } from "./framing.ts";
import { type Box, centreOf, type Point } from "./geometry.ts";
import { placeLabels } from "./labels.ts";
import { Legend } from "./legend.tsx";
import { markedEdges } from "./marked-edges.ts";
import { Overview } from "./overview.tsx";
import { shapesOf } from "./scene.tsx";
import { useSize } from "./use-size.ts";
import { magnifyAt } from "./zooms.ts";

interface Props {
  label: string;
  drawing: Drawing;
  marks: Marks;
  selected?: number;
  /** Brought into view when it changes. The default is the selected node. */
  reveal?: number;
  /** The view starts afresh when this changes, and otherwise stays where the user put it. */
  subject: string | number;
  /** For a drawing that is read from the top down: it opens at its full width, and the wheel scrolls it. */
  tall?: boolean;
  onSelect(id: number, options: { replace: boolean }): void;
  onExpand?(id: number): void;
  /** Takes a region's key, or nothing for the one around the selection. Returns the node that will stand for it. */
  onFold?(key?: number): number | undefined;
}

const directions: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** The nearest node in a direction, where being off to the side counts as further. */
function nodeTowards(nodes: GraphNode[], from: GraphNode, direction: Point): GraphNode | undefined {
  const start = centreOf(from);
  let best: { node: GraphNode; cost: number } | undefined;
  for (const node of nodes) {
    const { x, y } = centreOf(node);
    const ahead = (x - start.x) * direction.x + (y - start.y) * direction.y;
    const cost = ahead + 1.5 * Math.abs((x - start.x) * direction.y + (y - start.y) * direction.x);
    if (ahead > 10 && cost < (best?.cost ?? Infinity)) best = { node, cost };
  }
  return best?.node;
}

/** Snaps outwards to a grid, so that a small pan draws nothing anew. */
function snapped(start: number, length: number): [number, number] {
  const cell = 200;
  const from = Math.floor(start / cell - 0.25) * cell;
  return [from, Math.ceil((start + length) / cell + 0.25) * cell - from];
}

/** A drawing that pans and zooms, with only what is on screen in the DOM. It fills a flex column. */
export function Canvas(props: Props) {
  const { drawing, marks, selected, subject, tall = false, reveal = selected } = props;
  const { scale, embedded, selection, selectInstruction } = useStore();
  const frame = useRef<HTMLDivElement>(null);
  const selectedElementId = useId();
  const size = useSize(frame);
  // In someone else's page, the wheel is for scrolling that page.
  const wheel = embedded ? "ignored" : tall ? "scrolls" : "zooms";
  const { camera, transform } = useCamera(frame, { drawing, size, scale: scale.value, tall, wheel });
  const nodeOf = (id: number | undefined) => drawing.nodes.find((node) => node.id === id);

  const { k } = transform;
  const view: Box = { x: -transform.x / k, y: -transform.y / k, width: size.width / k, height: size.height / k };
  const [x, width] = snapped(view.x, view.width);
  const [y, height] = snapped(view.y, view.height);
  const window: Box = { x, y, width, height };
  const visible = useMemo(() => cull(drawing, window), [drawing, x, y, width, height]);
  const marked = useMemo(() => markedEdges(drawing, marks), [drawing, marks]);
  const bold = useMemo(() => {
    const seen = new Set(cull({ ...visible, edges: marked.map(({ edge }) => edge) }, window).edges);
    return marked.filter(({ edge }) => seen.has(edge));
  }, [visible, marked]);
  const { hold, stay } = useFraming(camera, {
    drawing,
    visible,
    transform,
    size,
    subject: `${subject} ${scale.value}`,
    tall,
    reveal,
    selection: selection.value,
  });
  const magnify = magnifyAt(k, scale.value);
  const shapes = useMemo(() => {
    const labels = [...placeLabels(visible, marks, magnify)];
    const scene = { marks, bold, labels, magnify, selected, selectedElementId, foldable: !!props.onFold };
    return <g class={magnify > 1 ? "graph-afar" : undefined}>{[...shapesOf(visible, scene)]}</g>;
  }, [visible, marks, bold, selected, magnify]);

  function expand(id: number) {
    hold(id);
    props.onExpand?.(id);
  }

  const cursor = useCursor(selected);
  const selectedNode = useMemo(() => nodeOf(selected), [drawing, selected]);
  const fit = () => camera.fit(selectedNode ?? visible.nodes[0] ?? drawing.nodes[0]);

  function onClick(event: MouseEvent) {
    const found = (name: string) => (event.target as Element).closest(`[data-${name}]`)?.getAttribute(`data-${name}`);
    const [more, region, line] = ["expand", "fold", "instruction"].map(found);
    const node = found("node") ?? found("branch");
    if (more || (node && event.detail === 2 && nodeOf(Number(node))?.more)) expand(Number(more ?? node));
    else if (region) hold(props.onFold?.(Number(region)));
    else if (node) {
      cursor.current = Number(node);
      stay();
      if (line) void selectInstruction(Number(line));
      else props.onSelect(Math.abs(Number(node)), { replace: false });
    }
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const here = nodeOf(cursor.current);
    const direction = directions[event.key];
    function go(node: GraphNode | undefined) {
      if (!node) return;
      cursor.current = node.id;
      stay();
      camera.reveal(node);
      props.onSelect(Math.abs(node.id), { replace: true });
    }
    const actions: Record<string, () => void> = {
      "+": () => camera.zoomBy(1.25),
      "=": () => camera.zoomBy(1.25),
      "-": () => camera.zoomBy(0.8),
      "0": fit,
      PageUp: () => camera.panBy(0, size.height * 0.85),
      PageDown: () => camera.panBy(0, -size.height * 0.85),
      Home: () => go(drawing.nodes[0]),
      End: () => go(drawing.nodes.at(-1)),
      Enter: () => (here?.more ? expand(here.id) : hold(props.onFold?.())),
    };
    if (direction && event.shiftKey) camera.panBy(-80 * direction.x, -80 * direction.y);
    else if (direction) go(here ? nodeTowards(drawing.nodes, here, direction) : (visible.nodes[0] ?? drawing.nodes[0]));
    else if (actions[event.key]) actions[event.key]?.();
    else return;
    event.preventDefault();
  }

  const overflows = size.width > 0 && (drawing.width > view.width * 1.1 || drawing.height > view.height * 1.1);
  return (
    <div class="fill graph">
      <div class="graph-frame">
        {/* biome-ignore lint/a11y/useSemanticElements: a fieldset is for form controls */}
        <div
          ref={frame}
          class="graph-canvas"
          role="group"
          aria-label={props.label}
          aria-activedescendant={visible.nodes.some(({ id }) => id === selected) ? selectedElementId : undefined}
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it has keys of its own
          tabIndex={0}
          onClick={onClick}
          onKeyDown={onKeyDown}
        >
          <svg role="none">
            <g transform={transform.toString()}>{size.width > 0 && shapes}</g>
          </svg>
        </div>
        {overflows && (
          <Overview drawing={drawing} pane={size} view={view} selected={selectedNode} onSteer={camera.centreOn} />
        )}
        {visible.omittedEdges > 0 && (
          <p class="graph-omitted">{counted(visible.omittedEdges, "more edge")} here. Select a node to see its own.</p>
        )}
        {drawing.crowded && visible.omittedEdges === 0 && (
          <p class="graph-omitted">Too many edges for a line each. Select a node to see its own.</p>
        )}
      </div>
      <div class="graph-foot">
        <Legend edges={drawing.edges} marks={marks} />
        <Button label="Zoom out" title="Zoom out (−)" icon={Minus} iconOnly onClick={() => camera.zoomBy(0.8)} />
        <Button label="Zoom in" title="Zoom in (+)" icon={Plus} iconOnly onClick={() => camera.zoomBy(1.25)} />
        <Button label="Fit the graph" title="Fit the graph (0)" icon={Maximize} iconOnly onClick={fit} />
      </div>
    </div>
  );
}
