import { Maximize, Minus, Plus } from "lucide-preact";
import { useId, useMemo, useRef } from "preact/hooks";
import { useStore } from "../state/store.ts";
import { Button, Spacer } from "../ui/controls.tsx";
import { useCursor } from "../ui/cursor.ts";
import { useCamera } from "./camera.ts";
import type { Drawing, GraphNode, Marks } from "./drawing.ts";
import { useFraming } from "./framing.ts";
import { type Box, centreOf, type Point } from "./geometry.ts";
import { Legend } from "./legend.tsx";
import { cull, markedEdges, shapesOf } from "./scene.tsx";
import { useSize } from "./use-size.ts";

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
  const { scale, embedded, selectInstruction } = useStore();
  const frame = useRef<HTMLDivElement>(null);
  const selectedElementId = useId();
  const size = useSize(frame);
  // In someone else's page, the wheel is for scrolling that page.
  const wheel = embedded ? "ignored" : tall ? "scrolls" : "zooms";
  const { camera, transform } = useCamera(frame, { drawing, size, scale: scale.value, wheel });
  const nodeOf = (id: number | undefined) => drawing.nodes.find((node) => node.id === id);

  const [x, width] = snapped(-transform.x / transform.k, size.width / transform.k);
  const [y, height] = snapped(-transform.y / transform.k, size.height / transform.k);
  const window: Box = { x, y, width, height };
  const visible = useMemo(() => cull(drawing, window), [drawing, x, y, width, height]);
  const marked = useMemo(() => markedEdges(drawing, marks), [drawing, marks]);
  const bold = useMemo(() => {
    const seen = new Set(cull({ ...visible, edges: marked.map(({ edge }) => edge) }, window).edges);
    return marked.filter(({ edge }) => seen.has(edge));
  }, [visible, marked]);
  const hold = useFraming(camera, {
    drawing,
    visible,
    transform,
    size,
    subject: `${subject} ${scale.value}`,
    tall,
    reveal,
  });
  const distant = transform.k < 0.33;
  const shapes = useMemo(
    () => <g>{shapesOf(visible, { marks, bold, selected, selectedElementId, distant, foldable: !!props.onFold })}</g>,
    [visible, marks, bold, selected, distant],
  );

  function expand(id: number) {
    hold(id);
    props.onExpand?.(id);
  }

  const cursor = useCursor(selected);

  function onClick(event: MouseEvent) {
    const found = (name: string) => (event.target as Element).closest(`[data-${name}]`)?.getAttribute(`data-${name}`);
    const [node, more, region, line] = ["node", "expand", "fold", "instruction"].map(found);
    if (more || (node && event.detail === 2 && nodeOf(Number(node))?.more)) expand(Number(more ?? node));
    else if (region) hold(props.onFold?.(Number(region)));
    else if (node) {
      cursor.current = Number(node);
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
      camera.reveal(node);
      props.onSelect(Math.abs(node.id), { replace: true });
    }
    const actions: Record<string, () => void> = {
      "+": () => camera.zoomBy(1.25),
      "=": () => camera.zoomBy(1.25),
      "-": () => camera.zoomBy(0.8),
      "0": camera.fit,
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

  const hidden = drawing.height * transform.k - size.height;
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
        {tall && hidden > size.height && (
          <input
            type="range"
            class="graph-scrollbar"
            aria-label="Scroll the graph"
            max={1000}
            value={(-1000 * transform.y) / hidden}
            onInput={(event) => camera.panBy(0, (-event.currentTarget.valueAsNumber * hidden) / 1000 - transform.y)}
          />
        )}
      </div>
      <div class="graph-foot">
        <Legend edges={drawing.edges} />
        <Spacer />
        <Button label="Zoom out" title="Zoom out (−)" icon={Minus} iconOnly onClick={() => camera.zoomBy(0.8)} />
        <Button label="Zoom in" title="Zoom in (+)" icon={Plus} iconOnly onClick={() => camera.zoomBy(1.25)} />
        <Button label="Fit the graph" title="Fit the graph (0)" icon={Maximize} iconOnly onClick={camera.fit} />
      </div>
    </div>
  );
}
