// One value's column of the chart.
import type { Value } from "spirv-inspector";
import type { Flow } from "../blocks/flow.ts";
import { placements } from "./placements.ts";

export const columnWidth = 20;
export const rowHeight = 32;

/** How far down its row each mark is, so that all can share one. */
const depths = { declared: 0.14, defined: 0.4, used: 0.68, assigned: 0.88 };

export type MarkKind = keyof typeof depths;

const shapes: Record<MarkKind, string> = {
  declared: "M0-5 5 0 0 5-5 0Z",
  defined: "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0",
  used: "M-5.5-1h11v2h-11Z",
  assigned: "M-4-3h8L0 3Z",
};

export function BarMark({ kind, y }: { kind: MarkKind; y: number }) {
  return <path class={`values-mark ${kind}`} d={shapes[kind]} transform={`translate(0 ${y})`} />;
}

interface Props {
  value: Value;
  flow: Flow;
  /** The chart's scroll offset, and its height. */
  top: number;
  height: number;
}

export function Bar({ value, flow, top, height }: Props) {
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
  const [start, end] = [Math.min, Math.max].map((pick, index) =>
    within(lives.reduce((best, { y }) => pick(best, y), index ? -Infinity : Infinity)),
  );
  return (
    <g class={`tone-${placements[value.placement].tone}`}>
      {declared.map(({ y }) => (
        <path key="reach" class="values-reach" d={`M0 ${within(y)}V${start}`} />
      ))}
      <path class="values-bar" d={`M0 ${start}V${end}`} />
      {[...declared, ...lives]
        .filter(({ y }) => within(y) === y)
        .map(({ kind, block, y }) => (
          <g key={`${kind} ${block}`} data-mark={kind} data-block={block}>
            <BarMark kind={kind} y={y} />
          </g>
        ))}
    </g>
  );
}
