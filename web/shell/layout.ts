import type { Pane } from "../state/appearance.ts";
import type { Store } from "../state/store.ts";
import { viewNamed } from "../views/views.ts";

/** Whether the view has taken the listing's room. The editor never gives way. */
export const viewIsWide = (store: Store) =>
  !store.editing.value && viewNamed(store.view.value)?.isWide?.(store) === true;

/** The panes on show, from left to right. */
export function visiblePanes(store: Store): Pane[] {
  if (store.singlePane.value) return [store.pane.value];
  const outlineFits = store.width.value >= (viewIsWide(store) ? 1300 : 1000);
  const side = store.lesson.value !== undefined || (store.outlineOpen.value ?? outlineFits);
  const listing = store.listingOpen.value && !viewIsWide(store);
  return (["side", "listing", "view"] as const).filter((pane) => ({ side, listing, view: true })[pane]);
}
