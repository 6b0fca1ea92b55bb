import { ArrowUp } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Value } from "spirv-inspector";
import { clamp } from "../../graph/geometry.ts";
import { useSize } from "../../graph/use-size.ts";
import { useStore } from "../../state/store.ts";
import { Button, Spacer } from "../../ui/controls.tsx";
import { useCursor } from "../../ui/cursor.ts";
import { placements } from "../../ui/placements.ts";
import { shorten } from "../../ui/shorten.ts";
import type { Flow } from "../blocks/flow.ts";
import { Bar } from "./bar.tsx";
import { Rows } from "./rows.tsx";
import { fullRowHeight, headHeight, rowsOfLife, ZoomButtons } from "./zoom.tsx";

/** Room for the last label, which leans to the right. */
const overhang = 50;
/** Leaning names that are closer than this touch. */
const narrowestColumn = 16;

interface Props {
  flow: Flow;
  /** In block order. */
  values: Value[];
  /** The index of the selected one, or -1. */
  selected: number;
  zoom: number;
  onZoom(zoom: number): void;
  /** Goes beside the zoom buttons. */
  children: ComponentChildren;
}

/** Blocks down the side and a bar for each value, with only what is on screen in the DOM. */
export function Chart({ flow, values, selected, zoom, onZoom, children }: Props) {
  const { scale, selection, selectId, hover } = useStore();
  const scroller = useRef<HTMLDivElement>(null);
  const ids = useId();
  const size = useSize(scroller);
  // Nothing is drawn until the chart has been scrolled to where it opens.
  const [scrolled, setScroll] = useState<{ left: number; top: number }>();
  const scroll = scrolled ?? { left: 0, top: 0 };
  // From here on, lengths are in the chart's own units.
  const unit = scale.value;
  const [width, height] = [size.width / unit, size.height / unit];
  const gutter = clamp(width * 0.3, 124, 200);
  const room = { across: width - gutter, down: height - headHeight };
  const widest = clamp(Math.floor((room.across - overhang) / values.length), 20, 40);
  const columnWidth = Math.max(narrowestColumn, Math.round(widest * zoom));
  const rowHeight = fullRowHeight(flow) * zoom;
  const rowOf = (column: number) => flow.byId.get(values[column]?.block ?? 0)?.position ?? 0;

  function scrollTo(left: number, top: number) {
    const element = scroller.current;
    if (!element) return;
    // Setting an offset that is right already would stop a smooth scroll.
    if (Math.abs(element.scrollLeft - left * unit) >= 1) element.scrollLeft = left * unit;
    if (Math.abs(element.scrollTop - top * unit) >= 1) element.scrollTop = top * unit;
    setScroll({ left: element.scrollLeft / unit, top: element.scrollTop / unit });
  }

  /** The first column whose value is defined in a row or after it. */
  function columnAt(row: number) {
    let [low, high] = [0, values.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (rowOf(middle) < row) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** The bars run down a diagonal, so scrolling one way takes the other along whenever it would leave them behind. */
  function onScroll({ scrollLeft, scrollTop }: HTMLElement) {
    let [left, top] = [scrollLeft / unit, scrollTop / unit];
    if (left === scroll.left && top === scroll.top) return;
    const between = (at: number, a: number, b: number) => clamp(at, Math.min(a, b), Math.max(a, b));
    if (Math.abs(top - scroll.top) >= Math.abs(left - scroll.left)) {
      const [first, last] = [columnAt(top / rowHeight - 0.5), columnAt((top + room.down) / rowHeight - 0.5)];
      left = between(left, first * columnWidth, last * columnWidth + overhang - room.across);
    } else {
      const last = Math.min(values.length - 1, Math.floor((left + room.across) / columnWidth));
      top = between(top, rowOf(Math.floor(left / columnWidth)) * rowHeight, (rowOf(last) + 1) * rowHeight - room.down);
    }
    scrollTo(left, top);
  }

  const chosen = values[selected];
  const block = flow.byId.get(selection.value?.block ?? 0);
  useLayoutEffect(() => {
    if (size.width === 0) return;
    const row = block?.position ?? rowOf(0);
    const column = selected >= 0 ? selected : Math.min(columnAt(row), values.length - 1);
    const show = (at: number, length: number, from: number, span: number) =>
      at >= from && at + length <= from + span ? from : at - (span - length) / 3;
    // As much of a selected value as fits: all of its life, or from its declaration to its definition, or only that.
    const [first, last] = chosen ? rowsOfLife(flow, chosen) : [row, row];
    const stretches = [
      [first, last],
      [first, row],
    ] as const;
    const [from, to] = stretches.find(([from, to]) => (to + 1 - from) * rowHeight <= room.down) ?? [row, row];
    scrollTo(
      show(column * columnWidth, columnWidth, scroll.left, room.across),
      show(from * rowHeight, (to + 1 - from) * rowHeight, scroll.top, room.down),
    );
  }, [values, selected, block, size.width > 0, size.height, zoom]);

  const declaring = flow.byId.get(chosen?.hoistTo ?? 0);
  const declaredAt = (declaring?.position ?? Infinity) * rowHeight;

  const cursor = useCursor(selected);

  function onKeyDown(event: KeyboardEvent) {
    const moves = { ArrowLeft: cursor.current - 1, ArrowRight: cursor.current + 1, Home: 0, End: values.length - 1 };
    const wanted = moves[event.key as keyof typeof moves];
    if (wanted === undefined || event.altKey) return;
    event.preventDefault();
    cursor.current = clamp(wanted, 0, values.length - 1);
    const value = values[cursor.current];
    if (value) void selectId(value.id, { replace: true });
  }

  function onClick(event: MouseEvent) {
    const id = (event.target as Element).closest("[data-select]")?.getAttribute("data-select");
    if (!id) return;
    cursor.current = values.findIndex((value) => value.id === Number(id));
    void selectId(Number(id));
  }

  const first = Math.floor(scroll.left / columnWidth);
  const count = clamp(values.length - first, 0, Math.ceil(room.across / columnWidth) + 1);
  const columns = Array.from({ length: count }, (_, offset) => ({
    column: first + offset,
    x: gutter + (first + offset + 0.5) * columnWidth - scroll.left,
  })).filter(({ x }) => x >= gutter + columnWidth / 4);
  // The selected bar stays in sight, in the place of the nearest column, so that it can be followed to a far use.
  const nearest = selected < (columns[0]?.column ?? 0) ? columns[0] : columns.at(-4);
  if (nearest && selected >= 0 && !columns.some(({ column }) => column === selected)) nearest.column = selected;

  const chart = (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for form controls
    <div
      ref={scroller}
      class="values-chart"
      role="group"
      aria-label="Values by block"
      aria-activedescendant={columns.some(({ column }) => column === selected) ? `${ids}-${selected}` : undefined}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it has keys of its own
      tabIndex={0}
      onScroll={(event) => onScroll(event.currentTarget)}
      onKeyDown={onKeyDown}
      onClick={onClick}
    >
      <div
        style={{
          width: `${(gutter + values.length * columnWidth + overhang) * unit}px`,
          height: `${(headHeight + flow.ordered.length * rowHeight + 8) * unit}px`,
        }}
      >
        {scrolled && size.width > 0 && (
          <svg role="none" width={size.width} height={size.height} viewBox={`0 0 ${width} ${height}`}>
            <g transform={`translate(0 ${headHeight})`}>
              <Rows
                flow={flow}
                rowHeight={rowHeight}
                top={scroll.top}
                width={width}
                height={room.down}
                gutter={gutter}
                selected={block?.id}
              />
            </g>
            <rect class="values-head" width={width} height={headHeight} />
            <path class="values-rule" d={`M0 ${headHeight}H${width}M${gutter} ${headHeight}V${height}`} />
            <clipPath id={ids}>
              <rect x={-columnWidth} width={2 * columnWidth} height={Math.max(0, room.down)} />
            </clipPath>
            {columns.map(({ column, x }) => {
              const value = values[column] as Value;
              const { id, label, placement } = value;
              return (
                // biome-ignore lint/a11y/useSemanticElements: SVG has no button
                <g
                  key={column}
                  id={`${ids}-${column}`}
                  class={`values-column tone-${placements[placement].tone}${id === hover.value ? " lit" : ""}`}
                  transform={`translate(${x} ${headHeight})`}
                  role="button"
                  aria-description={placement}
                  aria-current={column === selected || undefined}
                  data-select={id}
                  data-spirv-id={id}
                  data-no-card
                >
                  <rect class="values-lane" x={-columnWidth / 2} width={columnWidth} height={Math.max(0, room.down)} />
                  <text class="values-name" transform="translate(2 -6) rotate(-58)">
                    {shorten(`%${label}`, 14)}
                  </text>
                  <g clip-path={`url(#${ids})`}>
                    <Bar value={value} flow={flow} rowHeight={rowHeight} top={scroll.top} height={room.down} />
                  </g>
                </g>
              );
            })}
          </svg>
        )}
      </div>
    </div>
  );
  return (
    <>
      {chart}
      <div class="graph-foot values-foot">
        {declaring && declaredAt + rowHeight / 4 < scroll.top ? (
          <Button
            label={`Declared above, at %${declaring.label}`}
            icon={ArrowUp}
            onClick={() => scrollTo(scroll.left, declaredAt)}
          />
        ) : (
          children
        )}
        <Spacer />
        <ZoomButtons flow={flow} zoom={zoom} selected={chosen} room={room.down} onChange={onZoom} />
      </div>
    </>
  );
}
