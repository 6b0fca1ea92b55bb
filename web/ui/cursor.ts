import { useLayoutEffect, useRef } from "preact/hooks";

/**
 * Where the next key moves from. A key can come before the worker has answered the last key or click, so a handler can set
 * this at once. It goes back to `selected` whenever that, or `selectionKey`, changes.
 */
export function useCursor<Position>(selected: Position, selectionKey?: unknown) {
  const cursor = useRef(selected);
  useLayoutEffect(() => {
    cursor.current = selected;
  }, [selected, selectionKey]);
  return cursor;
}
