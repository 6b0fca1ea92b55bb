import type { ZoomTransform } from "d3-zoom";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Camera } from "./camera.ts";
import type { Drawing, GraphNode } from "./drawing.ts";
import { centreOf, clamp, type Size } from "./geometry.ts";

interface Showing {
  drawing: Drawing;
  visible: Drawing;
  transform: ZoomTransform;
  size: Size;
  subject: string;
  tall: boolean;
  reveal?: number;
}

const topOf = (node: GraphNode) => ({ x: centreOf(node).x, y: node.y });

/**
 * Moves the camera as the drawing, the pane and the selection change. Returns a function that names the node which is
 * to keep its place on the screen when the drawing next changes.
 */
export function useFraming(camera: Camera, showing: Showing) {
  const { drawing, size, subject, tall, reveal } = showing;
  const nodeOf = (id: number | undefined) => drawing.nodes.find((node) => node.id === id);
  const held = useRef<number | undefined>(undefined);
  const previous = useRef(showing);

  /** Pins the held node, or else the one nearest the middle that both drawings have. */
  function keepPlace({ drawing: old, visible, transform }: Showing): boolean {
    const middle = transform.invertY(size.height / 2);
    const nearestFirst = visible.nodes.toSorted((a, b) => Math.abs(a.y - middle) - Math.abs(b.y - middle));
    const candidates = held.current === undefined ? nearestFirst : old.nodes.filter(({ id }) => id === held.current);
    const before = candidates.find(({ id }) => nodeOf(id));
    const after = nodeOf(before?.id);
    if (!before || !after) return false;
    const [x, y] = transform.apply([topOf(before).x, before.y]);
    camera.pin(topOf(after), { x, y: clamp(y, 40, size.height - 60) });
    return true;
  }

  useLayoutEffect(() => {
    const last = previous.current;
    previous.current = showing;
    if (size.width === 0) return;
    const isRedrawn = last.drawing !== drawing;
    const isResized = last.size !== size;
    if (!isRedrawn && !isResized && last.subject === subject && last.reveal === reveal) return;

    const isHeld = isRedrawn && held.current !== undefined;
    // A panel that opens on a click takes some height, and must not move a tall drawing from under the pointer.
    const refits = isRedrawn || last.size.width !== size.width || (isResized && !tall);
    if (last.subject !== subject) camera.open(tall);
    else if (isHeld || (isRedrawn && camera.moved)) keepPlace(last) || camera.open(tall);
    else if (refits && !camera.moved) camera.open(tall);
    if (isRedrawn) held.current = undefined;

    const wanted = isHeld ? undefined : nodeOf(reveal);
    if (wanted) camera.reveal(wanted);
  });

  return (id: number | undefined) => {
    held.current = id;
  };
}
