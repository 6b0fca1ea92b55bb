// Gives the keys to the pane that the user has just asked for, so that it need not be clicked first.
import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useStore } from "../state/store.ts";

const takesKeys = "[data-keys], .virtual-list, .graph-canvas, .values-chart";

export function focusPane(pane: HTMLElement, targets = `${takesKeys}, .cm-content`): void {
  (pane.querySelector<HTMLElement>(targets) ?? pane).focus({ preventScroll: true });
}

/** A pane's content may come later than the pane, and then takes the focus over from it. Returns how to stop that. */
function focusWhenReady(pane: HTMLElement) {
  const observer = new MutationObserver(() => pane.matches(":focus") && focusPane(pane, takesKeys));
  observer.observe(pane, { childList: true, subtree: true });
  focusPane(pane, takesKeys);
  return () => observer.disconnect();
}

/** A clicked link may be gone once it is followed, and the focus would then leave the inspector. */
export function keepFocusInPane(event: MouseEvent): void {
  const [target] = event.composedPath();
  const link = event.detail > 0 && target instanceof Element ? target.closest("a") : null;
  link?.closest<HTMLElement>(`${takesKeys}, .pane`)?.focus({ preventScroll: true });
}

/** Gives a key that moves, if no control has the focus, to the pane's list or graph, or else to the first on show. */
export function passKeyOn(event: KeyboardEvent, root: HTMLElement): boolean {
  const [target] = event.composedPath();
  const isLoose = target instanceof Element && target.matches("body, .inspector, .pane");
  if (!isLoose || event.altKey || !/^(Arrow|Page)/.test(event.key)) return false;
  const places = [target.closest(".pane"), root.querySelector(".pane-listing"), root];
  const taker = places.map((place) => place?.querySelector<HTMLElement>(takesKeys)).find(Boolean);
  taker?.focus({ preventScroll: true });
  taker?.dispatchEvent(new KeyboardEvent(event.type, event));
  return Boolean(taker);
}

export function usePaneFocus(root: RefObject<HTMLElement | null>): void {
  const { tabRequest, presenting } = useStore();
  const request = tabRequest.value;
  const last = useRef(request);
  const isMounted = useRef(false);

  useLayoutEffect(() => {
    const asked = request === last.current ? undefined : request?.name;
    const isFirst = !isMounted.current;
    [last.current, isMounted.current] = [request, true];
    // Arrow keys that are moving along the tabs must go on doing so.
    if (isFirst || (asked && root.current?.querySelector("[role=tab]:focus-visible"))) return;
    const wanted = { listing: ".pane-listing", outline: ".pane-outline, .pane-lesson" }[asked ?? ""] ?? ".pane-view";
    const pane = root.current?.querySelector<HTMLElement>(wanted) ?? root.current?.querySelector<HTMLElement>(".pane");
    return pane ? focusWhenReady(pane) : undefined;
  }, [request, presenting.value]);
}
