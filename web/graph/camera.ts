import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Drawing } from "./drawing.ts";
import { type Box, centreOf, clamp, type Point, type Size } from "./geometry.ts";
import { fittingZoom, leastZoom, margin, openingZoom } from "./zooms.ts";

interface Setting {
  drawing: Drawing;
  size: Size;
  /** The presentation scale. */
  scale: number;
  tall: boolean;
  wheel: "zooms" | "scrolls" | "ignored";
}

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

    /** Centres what fits. Of what does not, shows the part around a point, but nothing past the drawing's end. */
    function frame(k: number, around: Point) {
      const { drawing, size } = now.current;
      const along = (length: number, room: number, at: number) =>
        length * k <= room ? (room - length * k) / 2 : clamp(room / 2 - at * k, room - margin - length * k, margin);
      place(along(drawing.width, size.width, around.x), along(drawing.height, size.height, around.y), k);
    }
    const readableZoom = () => openingZoom(now.current.drawing, now.current.size, now.current.scale, now.current.tall);

    const state = {
      behaviour,
      /** Whether the user has chosen the view. Until then it follows the size of the pane. */
      moved: false,
      open() {
        const [first] = now.current.drawing.nodes;
        state.moved = false;
        frame(readableZoom(), first ? centreOf(first) : { x: 0, y: 0 });
      },
      /** A drawing that is too large even for the least zoom shows the part around `anchor`. */
      fit(anchor: Box | undefined) {
        const { drawing, size, scale } = now.current;
        state.centreOn(anchor ? centreOf(anchor) : { x: 0, y: 0 }, fittingZoom(drawing, size, scale));
      },
      centreOn(point: Point, k = current().k) {
        state.moved = true;
        frame(k, point);
      },
      /** A step stops at the zoom where the detail appears. */
      zoomBy(factor: number) {
        const [from, detailed] = [current().k, now.current.scale];
        const crosses = Math.abs(from - detailed) > 0.01 && from < detailed !== from * factor < detailed;
        state.moved = true;
        behaviour.scaleTo(target(), crosses ? detailed : from * factor);
      },
      /** Comes back from afar to a box, and says whether that was needed. */
      approach(box: Box) {
        const readable = readableZoom();
        const isFar = current().k < Math.min(readable, now.current.scale) * 0.99;
        if (isFar) state.centreOn(centreOf(box), readable);
        return isFar;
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
  camera.behaviour.scaleExtent([leastZoom, 3 * setting.scale]);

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
