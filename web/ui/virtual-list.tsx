import { elementScroll, observeElementOffset, observeElementRect, Virtualizer } from "@tanstack/virtual-core";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useReducer, useRef, useState } from "preact/hooks";
import { useStore } from "../state/store.ts";
import { useCursor } from "./cursor.ts";
import { useGradualRows } from "./gradual.ts";

/** Browsers cap an element's height, Firefox at 17 million pixels. A taller list scrolls faster than its scrollbar. */
const tallest = 16_000_000;

interface Props {
  label: string;
  count: number;
  /** In pixels, before the presentation scale. */
  rowHeight: number;
  /** Lets a row grow taller than that to fit what it holds. */
  grows?: boolean;
  row(index: number): ComponentChildren;
  /** For rows that are slow to draw: the share of a frame that one takes. New rows then arrive over several frames. */
  weigh?(index: number): number;
  /** Scrolled into view whenever it, or `revealKey`, changes. */
  reveal?: number;
  revealKey?: unknown;
  /** Told which rows are drawn, for lists that fetch them. */
  onRange?(start: number, end: number): void;
  /** With this, the arrow, page, Home and End keys move from `reveal` to another row. */
  onMove?(index: number): void;
  onKeyDown?(event: KeyboardEvent): void;
  class?: string;
  /** Makes it a list box with this id, whose rows are the options of a field elsewhere. */
  listbox?: string;
  /** For rows that can be wider than the list: what in the revealed row to scroll sideways to, as a selector. */
  revealWithin?: string;
}

function rowAfterKey(key: string, from: number, page: number, count: number): number | undefined {
  const moves: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page };
  const by = key === "Home" ? -count : key === "End" ? count : moves[key];
  return by === undefined ? undefined : Math.max(0, Math.min(count - 1, from + by));
}

/** Scrolls as little from the left edge as shows the target, unless it is in sight already. */
function scrollSideways(list: HTMLElement, target: Element | null) {
  const gutter = list.querySelector(".gutter")?.clientWidth ?? 0;
  const { x, width } = target?.getBoundingClientRect() ?? { x: -Infinity, width: 0 };
  const start = x - list.getBoundingClientRect().x - gutter;
  const room = list.clientWidth - gutter;
  const wanted = Math.min(width, room / 2);
  if (start >= 0 && start + wanted <= room) return;
  const offset = list.scrollLeft + start;
  list.scrollLeft = offset + wanted <= room ? 0 : offset - room / 3;
}

/** A scrolling list, with only the rows on screen in the DOM. It fills a flex column. */
export function VirtualList(props: Props) {
  const { count, reveal, revealKey, onRange, onMove, weigh = () => 0 } = props;
  const height = Math.round(props.rowHeight * useStore().scale.value);
  const scroller = useRef<HTMLDivElement>(null);
  const [, redraw] = useReducer<number, void>((renders) => renders + 1, 0);

  /** Pixels of list for each pixel scrolled. */
  const gearing = useRef(1);

  const virtualizer = useMemo(
    () =>
      new Virtualizer<HTMLDivElement, HTMLDivElement>({
        count: 0,
        overscan: 8,
        getScrollElement: () => scroller.current,
        estimateSize: () => height,
        scrollToFn: elementScroll,
        initialOffset: () => scroller.current?.scrollTop ?? 0,
        observeElementRect,
        observeElementOffset: (instance, report) =>
          observeElementOffset(instance, (offset, scrolling) => report(offset * gearing.current, scrolling)),
        useAnimationFrameWithResizeObserver: props.grows,
        onChange: () => redraw(),
      }),
    [height],
  );
  virtualizer.setOptions({ ...virtualizer.options, count });
  useLayoutEffect(() => virtualizer._didMount(), [virtualizer]);
  useLayoutEffect(() => virtualizer._willUpdate());

  const total = virtualizer.getTotalSize();
  const viewport = virtualizer.scrollRect?.height ?? 0;
  gearing.current = total > tallest ? (total - viewport) / (tallest - viewport) : 1;
  const shift = (virtualizer.scrollOffset ?? 0) * (1 - 1 / gearing.current);
  const items = virtualizer.getVirtualItems();
  const start = items[0]?.index ?? 0;
  const end = start + items.length;
  useLayoutEffect(() => onRange?.(start, end), [start, end, onRange]);

  function scrollToRow(element: HTMLElement, index: number) {
    const row = virtualizer.measurementsCache[index];
    if (!row) return;
    const above = row.start - element.scrollTop * gearing.current;
    const below = above + row.size - element.clientHeight;
    if (above >= 0 && below <= 0) return;
    // A step past the edge scrolls by that step. A jump lands a third of the way down, with context on both sides.
    const near = above > -2 * height && below < 2 * height;
    const by = near ? (above < 0 ? above : below) : above - element.clientHeight / 3;
    element.scrollTop += by / gearing.current;
    // The browser's own event would come in the next frame, which would then have to make the rows as well as paint them.
    element.dispatchEvent(new Event("scroll"));
  }

  // No row is drawn until the list has been scrolled to where it opens, unless that depends on how tall the rows grow.
  const [isPlaced, setPlaced] = useState(props.grows === true);
  const measured = viewport > 0;
  useLayoutEffect(() => {
    if (!scroller.current || !measured) return;
    if (reveal !== undefined) scrollToRow(scroller.current, reveal);
    setPlaced(true);
  }, [reveal, revealKey, height, measured]);

  const indices = isPlaced ? items.map(({ index }) => index) : [];
  const above = indices.splice(0, (virtualizer.range?.startIndex ?? 0) - start);
  const drawn = useGradualRows([...indices, ...above], weigh, redraw);

  const clicked = useRef<number | undefined>(undefined);
  // The row's content may come later than the row, so this is tried after each drawing until it is there.
  const isRevealed = useMemo(() => ({ sideways: false }), [reveal, revealKey, props.revealWithin]);
  useLayoutEffect(() => {
    const row = scroller.current?.querySelector(`[data-index="${reveal}"] > *`);
    if (!scroller.current || !row || isRevealed.sideways || props.revealWithin === undefined) return;
    isRevealed.sideways = true;
    const wasClicked = clicked.current === reveal;
    clicked.current = undefined;
    if (!wasClicked) scrollSideways(scroller.current, row.querySelector(props.revealWithin));
  });

  const cursor = useCursor(reveal, revealKey);

  function onKeyDown(event: KeyboardEvent) {
    props.onKeyDown?.(event);
    if (!onMove || count === 0 || event.defaultPrevented || event.altKey) return;
    const next = rowAfterKey(event.key, cursor.current ?? -1, Math.floor(viewport / height) - 1, count);
    if (next === undefined) return;
    event.preventDefault();
    cursor.current = next;
    onMove(next);
  }

  return (
    <div class="fill virtual-frame">
      {/* biome-ignore lint/a11y/useAriaPropsSupportedByRole lint/a11y/noStaticElementInteractions: both roles allow these */}
      <div
        ref={scroller}
        class={`virtual-list ${props.class ?? ""}`}
        id={props.listbox}
        role={props.listbox ? "listbox" : "group"}
        aria-label={props.label}
        aria-busy={drawn.size < items.length || undefined}
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        <div style={{ height: `${Math.min(total, tallest)}px`, "--row": `${height}px` }}>
          <div class="virtual-rows" style={{ top: `${(items[0]?.start ?? 0) - shift}px` }}>
            {items.map(({ index }) => (
              <div
                key={index}
                class={props.grows ? "virtual-row grows" : "virtual-row"}
                data-index={index}
                ref={props.grows ? virtualizer.measureElement : undefined}
                onClickCapture={() => {
                  cursor.current = index;
                  clicked.current = index;
                }}
              >
                {drawn.has(index) && props.row(index)}
              </div>
            ))}
          </div>
        </div>
      </div>
    </div>
  );
}
