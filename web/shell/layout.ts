import type { Pane } from "../state/appearance.ts";
import type { Store } from "../state/store.ts";
import { viewNamed } from "../views/registry.ts";

const narrowestForOutline = 1000;

/** The panes on show, from left to right. */
export function visiblePanes(store: Store): Pane[] {
  if (store.singlePane.value) return [store.pane.value];
  const side =
    store.lesson.value !== undefined || (store.outlineOpen.value ?? store.width.value >= narrowestForOutline);
  const listing = store.listingOpen.value && (store.editing.value || !viewNamed(store.view.value)?.wide);
  return (["side", "listing", "view"] as const).filter((pane) => ({ side, listing, view: true })[pane]);
}
