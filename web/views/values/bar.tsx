// One value's column of the chart.
import type { Placement, Value } from "spirv-inspector";
import { placements } from "../../ui/placements.ts";
import type { Flow } from "../blocks/flow.ts";

/** How far down its row each mark is, so that all can share one. */
const depths = { declared: 0.14, defined: 0.44, used: 0.72, assigned: 0.88 };

export type MarkKind = keyof typeof depths;

const disc = "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0";

/** A definition is drawn in the shape of its placement. */
const shapes: Record<MarkKind | Placement, string> = {
  declared: "M0-5 5 0 0 5-5 0Z",
  defined: disc,
  hoisted: "M0-6 6 0 0 6-6 0Z",
  let: disc,
  inline: "M-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
  rebuilt: "M-3.5-3.5h7v7h-7Z",
  variable: "M-4-4h8v8h-8Z",
  unused: "M-3.5-3.5l7 7m0-7l-7 7",
  used: "M-5.5-1h11v2h-11Z",
  assigned: "M-4-3h8L0 3Z",
};

function BarMark({ kind, y }: { kind: MarkKind | Placement; y: number }) {
  return <path class={`values-mark ${kind}`} d={shapes[kind]} transform={`translate(0 ${y})`} />;
}

export function MarkIcon({ kind }: { kind: MarkKind | Placement }) {
  return (
    <svg class="values-icon" viewBox="-6 -6 12 12" aria-hidden="true">
      <BarMark kind={kind} y={0} />
    </svg>
  );
}

/** Zoomed far out, thousands of a value's marks would be drawn on top of each other. */
function onceAPlace() {
  const taken = new Set<string>();
  return ({ kind, y }: { kind: MarkKind; y: number }) => taken.size < taken.add(`${kind} ${Math.round(y / 8)}`).size;
}

interface Props {
  value: Value;
  flow: Flow;
  rowHeight: number;
  /** The chart's scroll offset, and its height. */
  top: number;
  height: number;
}

export function Bar({ value, flow, rowHeight, top, height }: Props) {
  const marksOf = (kind: MarkKind, blocks: (number | undefined)[]) =>
    blocks.flatMap((block) => {
      const position = flow.byId.get(block ?? 0)?.position;
      return position === undefined ? [] : [{ kind, block, y: (position + depths[kind]) * rowHeight - top }];
    });
  const lives = [
    ...marksOf("used", value.useBlocks),
    ...marksOf("assigned", [...new Set(value.incoming?.map(({ parent }) => parent))]),
    ...marksOf("defined", [value.block]),
  ];
  const declared = marksOf("declared", [value.hoistTo]);
  const within = (y: number) => Math.max(-10, Math.min(height + 10, y));
  const start = within(lives.reduce((least, { y }) => Math.min(least, y), Infinity));
  const end = within(lives.reduce((most, { y }) => Math.max(most, y), -Infinity));
  return (
    <g class={`tone-${placements[value.placement].tone}`}>
      {declared.map(({ y }) => (
        <path key="reach" class="values-reach" d={`M0 ${within(y)}V${start}`} />
      ))}
      <path class="values-bar" d={`M0 ${start}V${end}`} />
      {[...declared, ...lives]
        .filter(({ y }) => within(y) === y)
        .filter(onceAPlace())
        .map(({ kind, block, y }) => (
          <g key={`${kind} ${block}`} data-mark={kind} data-block={block}>
            <BarMark kind={kind === "defined" ? value.placement : kind} y={y} />
          </g>
        ))}
    </g>
  );
}
