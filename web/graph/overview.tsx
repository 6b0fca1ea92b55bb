// A small map of a drawing that is larger than its pane. It shows which part is in view, and a press or drag moves that.
import { useMemo, useRef } from "preact/hooks";
import type { Drawing } from "./drawing.ts";
import { type Box, clamp, type Point, type Size, touches } from "./geometry.ts";

/** A very tall or very wide drawing is stretched to this, so that its map is more than a line. */
const leastSide = 34;
const leastFrame = 5;
/** Its padding and its distance from the pane's corner. */
const surround = 20;

function mapSize({ width, height }: Size, pane: Size): Size {
  const zoom = Math.min(Math.min(140, pane.width * 0.22) / width, Math.min(190, pane.height * 0.36) / height);
  return {
    width: Math.max(leastSide, Math.round(width * zoom)),
    height: Math.max(leastSide, Math.round(height * zoom)),
  };
}

/** Path data for boxes on a map, in whole pixels, so that its length depends on the map and not on the drawing. */
function silhouette(boxes: Box[], toMap: (box: Box) => Box): string {
  const rectangles = new Map<number, string>();
  for (const box of boxes) {
    const { x, y, width, height } = toMap(box);
    const key = Math.round(x) * 1024 + Math.round(y);
    if (rectangles.has(key)) continue;
    const [across, down] = [width, height].map((length) => Math.max(1, length).toFixed(1));
    rectangles.set(key, `M${x.toFixed(1)} ${y.toFixed(1)}h${across}v${down}h-${across}z`);
  }
  return [...rectangles.values()].join("");
}

interface Props {
  drawing: Drawing;
  pane: Size;
  /** The part of the drawing that the pane shows. */
  view: Box;
  selected?: Box;
  onSteer(centre: Point): void;
}

export function Overview({ drawing, pane, view, selected, onSteer }: Props) {
  const { width, height } = mapSize(drawing, pane);
  const [across, down] = [width / drawing.width, height / drawing.height];
  const toMap = (box: Box) => ({
    x: box.x * across,
    y: box.y * down,
    width: box.width * across,
    height: box.height * down,
  });
  const paths = useMemo(
    () => [silhouette(drawing.regions, toMap), silhouette(drawing.nodes, toMap)],
    [drawing, width, height],
  );

  /** Kept on the map, and large enough to see. */
  function visibly(box: Box): Box {
    const mapped = toMap(box);
    const span = (start: number, length: number, room: number) => {
      const from = clamp(start, 0, room - leastFrame);
      return [from, clamp(start + length, from + leastFrame, room) - from] as const;
    };
    const [[x, wide], [y, high]] = [span(mapped.x, mapped.width, width), span(mapped.y, mapped.height, height)];
    return { x, y, width: wide, height: high };
  }

  // It makes way for the selected node, but never moves from under the pointer that steers by it.
  const zoom = pane.width / view.width;
  const [wide, high] = [(width + surround) / zoom, (height + surround) / zoom];
  const corner = { x: view.x + view.width - wide, y: view.y + view.height - high, width: wide, height: high };
  const element = useRef<HTMLDivElement>(null);
  const isRaised = useRef(false);
  if (!element.current?.matches(":hover, :active")) isRaised.current = !!selected && touches(corner, selected);

  function steer(event: PointerEvent) {
    const map = event.currentTarget as Element;
    if (event.type === "pointerdown") map.setPointerCapture(event.pointerId);
    else if (!map.hasPointerCapture(event.pointerId)) return;
    const { left, top } = map.getBoundingClientRect();
    onSteer({ x: clamp(event.clientX - left, 0, width) / across, y: clamp(event.clientY - top, 0, height) / down });
  }

  return (
    <div ref={element} class={isRaised.current ? "graph-overview raised" : "graph-overview"}>
      <svg
        role="img"
        aria-label="Overview of the graph"
        width={width}
        height={height}
        onPointerDown={steer}
        onPointerMove={steer}
      >
        <path class="regions" d={paths[0]} />
        <path class="nodes" d={paths[1]} />
        {selected && <rect class="selected" {...visibly(selected)} rx="1.5" />}
        <rect class="frame" {...visibly(view)} rx="2" />
      </svg>
    </div>
  );
}
