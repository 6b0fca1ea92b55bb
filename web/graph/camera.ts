import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Drawing } from "./drawing.ts";
import { type Box, centreOf, clamp, type Point, type Size } from "./geometry.ts";

const margin = 22;
/** A drawing opens no smaller than this, and shows a part of itself instead. */
const readableZoom = 0.56;

interface Setting {
  drawing: Drawing;
  size: Size;
  /** The presentation scale. */
  scale: number;
  wheel: "zooms" | "scrolls" | "ignored";
}

/** Bounds how many nodes can be on screen, and so in the DOM. */
const leastZoom = ({ nodes }: Drawing) => (nodes.length > 400 ? 0.2 : 0.05);

/** Pans and zooms an element's view of a drawing. Ctrl with the wheel, which is also a pinch, always zooms. */
export function useCamera(element: RefObject<HTMLDivElement | null>, setting: Setting) {
  const [transform, setTransform] = useState(zoomIdentity);
  const now = useRef(setting);
  now.current = setting;

  const camera = useMemo(() => {
    const behaviour = zoom<HTMLDivElement, unknown>()
      .clickDistance(4)
      .extent(() => [
        [0, 0],
        [now.current.size.width, now.current.size.height],
      ])
      .filter((event) => (event.type === "wheel" ? event.ctrlKey || now.current.wheel === "zooms" : !event.button))
      .wheelDelta((event) => clamp(-event.deltaY * (event.deltaMode ? 0.05 : event.ctrlKey ? 0.02 : 0.002), -0.3, 0.3))
      .constrain(({ x, y, k }) => {
        const { drawing, size } = now.current;
        const keep = (at: number, length: number, room: number) => clamp(at, room * 0.3 - length * k, room * 0.7);
        return zoomIdentity
          .translate(keep(x, drawing.width, size.width), keep(y, drawing.height, size.height))
          .scale(k);
      })
      .on("zoom", (event: D3ZoomEvent<HTMLDivElement, unknown>) => {
        if (event.sourceEvent) state.moved = true;
        setTransform(event.transform);
      });
    const target = () => select(element.current as HTMLDivElement);
    const current = () => zoomTransform(element.current as HTMLDivElement);
    const place = (x: number, y: number, k: number) =>
      behaviour.transform(target(), zoomIdentity.translate(x, y).scale(k));

    /** Centres what fits, and shows the start of what does not. */
    function frame(zoomFor: (byWidth: number, byHeight: number) => number, startsAtLeft: boolean) {
      const { drawing, size, scale } = now.current;
      const wanted = zoomFor((size.width - 2 * margin) / drawing.width, (size.height - 2 * margin) / drawing.height);
      const k = clamp(wanted, leastZoom(drawing), 1.15 * scale);
      const first = drawing.nodes[0] ? centreOf(drawing.nodes[0]) : { x: 0, y: 0 };
      const along = (length: number, room: number, start: number) =>
        length * k <= room ? (room - length * k) / 2 : clamp(room / 2 - start * k, room - margin - length * k, margin);
      place(
        along(drawing.width, size.width, startsAtLeft ? 0 : first.x),
        along(drawing.height, size.height, first.y),
        k,
      );
    }

    const state = {
      behaviour,
      /** Whether the user has chosen the view. Until then it follows the size of the pane. */
      moved: false,
      open(tall: boolean) {
        const least = readableZoom * now.current.scale;
        state.moved = false;
        frame((byWidth, byHeight) => {
          const whole = Math.min(byWidth, byHeight);
          return whole >= least ? whole : clamp(tall ? byWidth : 0, 1.25 * least, 0.92 * now.current.scale);
        }, !tall);
      },
      fit() {
        state.moved = true;
        frame(Math.min, false);
      },
      zoomBy(factor: number) {
        state.moved = true;
        behaviour.scaleBy(target(), factor);
      },
      panBy(x: number, y: number) {
        state.moved = true;
        behaviour.translateBy(target(), x / current().k, y / current().k);
      },
      /** Puts a point of the drawing at a point of the screen. */
      pin(point: Point, at: Point) {
        const { k } = current();
        state.moved = true;
        place(at.x - point.x * k, at.y - point.y * k, k);
      },
      /** Moves just enough for a box that is near, and centres one that is far, but never past the drawing's end. */
      reveal(box: Box) {
        const { x, y, k } = current();
        const along = (at: number, start: number, length: number, room: number, whole: number) => {
          if (start >= 0 && start + length <= room) return at;
          const isNear = start > -room / 4 && start + length < room * 1.25 && length < room - 100;
          const shift = isNear ? (start < 0 ? 50 - start : room - 50 - start - length) : (room - length) / 2 - start;
          return whole + 2 * margin > room ? clamp(at + shift, room - margin - whole, margin) : (room - whole) / 2;
        };
        const { size, drawing } = now.current;
        place(
          along(x, x + box.x * k, box.width * k, size.width, drawing.width * k),
          along(y, y + box.y * k, box.height * k, size.height, drawing.height * k),
          k,
        );
      },
    };
    return state;
  }, []);
  camera.behaviour.scaleExtent([leastZoom(setting.drawing), 3 * setting.scale]);

  useLayoutEffect(() => {
    const surface = select(element.current as HTMLDivElement);
    function scroll(event: WheelEvent) {
      if (event.ctrlKey || now.current.wheel !== "scrolls") return;
      event.preventDefault();
      const unit = event.deltaMode ? -20 : -1;
      camera.panBy(event.deltaX * unit, event.deltaY * unit);
    }
    surface.call(camera.behaviour).on("dblclick.zoom", null).on("wheel.scroll", scroll, { passive: false });
  }, []);

  return { camera, transform };
}

export type Camera = ReturnType<typeof useCamera>["camera"];
