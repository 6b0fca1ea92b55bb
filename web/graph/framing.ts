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
  /** Changes with each selection. One that was not made on the drawing brings the camera back from afar. */
  selection: unknown;
}

const topOf = (node: GraphNode) => ({ x: centreOf(node).x, y: node.y });

/**
 * Moves the camera as the drawing, the pane and the selection change. `hold` names the node that is to keep its place
 * on the screen when the drawing next changes, and `stay` says that the next selection is made on the drawing.
 */
export function useFraming(camera: Camera, showing: Showing) {
  const { drawing, size, subject, tall, reveal, selection } = showing;
  const nodeOf = (id: number | undefined) => drawing.nodes.find((node) => node.id === id);
  const held = useRef<number | undefined>(undefined);
  const isOwnSelection = useRef(false);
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
    const isSelected = last.selection !== selection;
    const approaches = isSelected && !isOwnSelection.current;
    if (isSelected) isOwnSelection.current = false;
    if (!isRedrawn && !isResized && !approaches && last.subject === subject && last.reveal === reveal) return;

    const isHeld = isRedrawn && held.current !== undefined;
    // A panel that opens on a click takes some height, and must not move a tall drawing from under the pointer.
    const refits = isRedrawn || last.size.width !== size.width || (isResized && !tall);
    if (last.subject !== subject) camera.open();
    else if (isHeld || (isRedrawn && camera.moved)) keepPlace(last) || camera.open();
    else if (refits && !camera.moved) camera.open();
    if (isRedrawn) held.current = undefined;

    const wanted = isHeld ? undefined : nodeOf(reveal);
    if (wanted && !(approaches && camera.approach(wanted))) camera.reveal(wanted);
  });

  return {
    hold(id: number | undefined) {
      held.current = id;
    },
    stay() {
      isOwnSelection.current = true;
    },
  };
}
