import type { Store } from "../state/store.ts";

export function toggleLessons({ lesson, pane }: Store): void {
  lesson.value = lesson.value === undefined ? "" : undefined;
  pane.value = lesson.value === undefined ? "listing" : "side";
}
