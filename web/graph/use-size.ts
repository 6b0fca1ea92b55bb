import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { nextTask } from "../ui/slices.ts";
import type { Size } from "./geometry.ts";

export const sizeOf = (element: Element | null): Size => ({
  width: element?.clientWidth ?? 0,
  height: element?.clientHeight ?? 0,
});

/** The room inside an element, without its scrollbars. It is zero until the element is measured. */
export function useSize(element: RefObject<Element | null>): Size {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(async ([entry]) => {
      // An observer runs within a frame. Drawing there would make one long task of drawing and painting, and a
      // scrollbar that the drawing brings would resize the element again, which browsers report as an error.
      await nextTask();
      if (entry) setSize({ width: entry.contentRect.width, height: entry.contentRect.height });
    });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return size;
}
