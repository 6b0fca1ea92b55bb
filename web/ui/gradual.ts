import { useRef } from "preact/hooks";
import { afterPaint } from "./slices.ts";

/**
 * Which of the wanted rows to draw now, so that no frame has too many new ones to lay out and paint. `weigh` gives the
 * share of a frame that a row takes, and earlier rows go first. `redraw` is called after each frame until all are drawn.
 */
export function useGradualRows(wanted: number[], weigh: (row: number) => number, redraw: () => void): Set<number> {
  const state = useRef({ drawn: new Set<number>(), spent: 0, isBehind: false }).current;
  const { drawn: before, spent: spentBefore } = state;
  state.drawn = new Set();
  for (const row of wanted) {
    if (!before.has(row) && state.spent >= 1) continue;
    if (!before.has(row)) state.spent += weigh(row);
    state.drawn.add(row);
  }
  state.isBehind = state.drawn.size < wanted.length;
  if (spentBefore === 0 && state.spent > 0) {
    void afterPaint().then(() => {
      state.spent = 0;
      if (state.isBehind) redraw();
    });
  }
  return state.drawn;
}
