// What reaches the inspector as a whole: keys, pasted text and dropped files.
import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { type Store, useStore } from "../state/store.ts";
import type { Command } from "../ui/command.ts";
import { focusPane, keepFocusInPane, passKeyOn } from "./focus.ts";

function isTyping(event: Event): boolean {
  const [target] = event.composedPath();
  const fields = "input:not([type=radio], [type=checkbox], [type=file], [type=range]), textarea, select";
  return target instanceof HTMLElement && (target.isContentEditable || target.matches(fields));
}

function chordOf(event: KeyboardEvent): string {
  // Many layouts need AltGr or Option to type a bracket, so Alt counts only with keys that type nothing.
  const types = event.key.length === 1;
  const mod = event.metaKey || (event.ctrlKey && !event.altKey);
  return `${mod ? "Mod+" : ""}${event.altKey && !types ? "Alt+" : ""}${event.key}`;
}

function focusNextPane(root: HTMLElement, event: KeyboardEvent) {
  const panes = [...root.querySelectorAll<HTMLElement>(".pane")];
  const at = panes.findIndex((pane) => event.composedPath().includes(pane));
  const next = panes.at(event.shiftKey ? Math.max(at, 0) - 1 : (at + 1) % panes.length);
  if (next) focusPane(next);
}

export function focusListing(root: Element | null | undefined): void {
  root?.querySelector<HTMLElement>(".pane-listing .code-lines")?.focus({ preventScroll: true });
}

function leave(store: Store) {
  if (store.notice.value) store.notice.value = undefined;
  else if (store.presenting.value) store.presenting.value = false;
  else store.clearSelection();
}

function onKey(event: KeyboardEvent, root: HTMLElement, store: Store, commands: Command[]) {
  if (event.defaultPrevented || store.dialog.value || root.querySelector(".menu:popover-open")) return;
  const chord = chordOf(event);
  if (chord === "F6") focusNextPane(root, event);
  else if (isTyping(event) && chord !== "Mod+k") {
    if (chord === "Escape") root.focus();
    return;
  } else if (chord === "Escape") leave(store);
  else if (!passKeyOn(event, root)) {
    const command = commands.find(({ keys }) => keys?.includes(chord));
    if (!command) return;
    command.run();
  }
  event.preventDefault();
}

/** Some parts, such as a buffer in the Run view, take a dropped file themselves. */
const isOverTaker = (event: Event) =>
  event.composedPath().some((target) => target instanceof HTMLElement && target.dataset.takesFiles !== undefined);

function openTransferred({ openText, openFiles }: Store, transfer: DataTransfer | null) {
  const files = [...(transfer?.files ?? [])];
  const text = transfer?.getData("text/plain");
  if (files.length > 0) void openFiles(files);
  else if (text?.trim()) void openText(text);
}

/** The page listens to the whole window; an element, only to itself. Returns whether a file is being dragged over. */
export function useInput(root: RefObject<HTMLElement | null>, commands: Command[]): boolean {
  const store = useStore();
  const [dragging, setDragging] = useState(false);
  useLayoutEffect(() => {
    const element = root.current;
    if (!element) return;
    const listeners = new AbortController();
    const on = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      handle: (event: HTMLElementEventMap[Type]) => void,
      capture = false,
    ) =>
      (store.embedded ? element : window).addEventListener(type, handle as EventListener, {
        signal: listeners.signal,
        capture,
      });
    const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");

    for (const type of ["keydown", "pointerdown", "click", "change"] as const) on(type, store.beginAction, true);
    on("click", keepFocusInPane, true);
    on("keydown", (event) => {
      onKey(event, element, store, commands);
      // A slide deck around the element sees no text field in it, and would turn the page on a space or an arrow.
      if (event.defaultPrevented || isTyping(event)) event.stopPropagation();
    });
    on("paste", (event) => !isTyping(event) && openTransferred(store, event.clipboardData));
    on("dragover", (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      setDragging(!isOverTaker(event));
    });
    on("dragleave", (event) => !element.contains(event.relatedTarget as Node | null) && setDragging(false));
    // Captured, or the editor would insert the file's bytes as text.
    on(
      "drop",
      (event) => {
        setDragging(false);
        if (!hasFiles(event)) return;
        event.preventDefault();
        if (isOverTaker(event)) return;
        event.stopPropagation();
        openTransferred(store, event.dataTransfer);
      },
      true,
    );
    return () => listeners.abort();
  }, [commands]);
  return dragging;
}
