// The blocks down the side of the chart, and the constructs that bracket them.
import { smallWidth } from "../../graph/lettering.ts";
import { shorten } from "../../ui/shorten.ts";
import { constructTones, type Flow } from "../blocks/flow.ts";

const indent = 8;
const mostLevels = 7;
/** The least room for a line of text. Rows that are lower than this share it, and only one of them is named. */
const lineHeight = 15;

interface Props {
  flow: Flow;
  rowHeight: number;
  top: number;
  width: number;
  height: number;
  gutter: number;
  selected?: number;
}

export function Rows({ flow, rowHeight, top, width, height, gutter, selected }: Props) {
  const stride = Math.ceil(lineHeight / rowHeight);
  const [first, last] = [Math.floor(top / rowHeight / stride) * stride, Math.ceil((top + height) / rowHeight)];
  const blocks = Array.from({ length: Math.ceil((last - first) / stride) }, (_, at) => first + at * stride).flatMap(
    (position) => flow.ordered[position] ?? [],
  );
  const isVisible = (begin: number, end: number) => end > first && begin < last && (end - begin) * rowHeight >= 12;
  const crossing = flow.spans.filter(({ begin, end }) => isVisible(begin, end));
  const current = flow.byId.get(selected ?? 0)?.position;
  // In a deep nest, the outermost brackets make way for the innermost.
  const deepest = crossing.reduce((most, { depth }) => Math.max(most, depth), 0);
  const depthOf = (construct = 0) => flow.controlFlow.constructs[construct]?.depth ?? 0;
  const shallowest = Math.min(...blocks.map(({ construct }) => depthOf(construct)));
  const outermost = Math.max(1, Math.min(deepest - mostLevels + 1, shallowest));
  const spans = crossing.filter(({ depth }) => depth >= outermost && depth < outermost + mostLevels);
  // A narrow gutter has a construct's kind above its first block, rather than beside it.
  const isNarrow = gutter < 170;
  const xOf = (depth: number) => 8 + Math.min(depth - outermost, mostLevels) * indent;
  const yOf = (position: number) => Math.max(-20, Math.min(height + 20, position * rowHeight - top));

  return (
    <>
      {spans.map(({ key, kind, depth, begin, end }) => {
        const [x, from, to] = [xOf(depth), yOf(begin) + 1, yOf(end) - 1];
        return (
          <g key={key} class={`tone-${constructTones[kind]}`} data-construct={kind}>
            <rect class="values-band" x={x} y={from} width={width} height={to - from} rx="5" />
            <path class="values-bracket" d={`M${x + 7} ${from}h-2q-5 0-5 5V${to - 5}q0 5 5 5h2`} />
          </g>
        );
      })}
      {current !== undefined && (
        <rect class="values-current" y={current * rowHeight - top} width={width} height={Math.max(2, rowHeight)} />
      )}
      {blocks.map(({ id, label, construct }, offset) => {
        const position = first + offset * stride;
        const x = Math.max(10, xOf(depthOf(construct)) + 9);
        const opening = (!isNarrow || rowHeight >= 2 * lineHeight) && spans.find(({ begin }) => begin === position);
        const beside = opening && !isNarrow ? smallWidth(opening.kind) + 4 : 0;
        const room = (gutter - x - 8 - beside) / 6.9;
        return (
          <g key={id} transform={`translate(0 ${position * rowHeight - top})`}>
            <path class="values-rule" d={`M${gutter} ${stride * rowHeight}H${width}`} />
            <g data-select={id} data-spirv-id={id} data-row={label}>
              <rect class="graph-hit" width={gutter} height={stride * rowHeight} />
              <text class="values-block" x={x} y={rowHeight / 2 + (isNarrow && opening ? 9 : 4)}>
                {shorten(`%${label}`, Math.max(9, Math.floor(room)))}
              </text>
            </g>
            {opening && (
              <text
                class={`values-kind tone-${constructTones[opening.kind]}`}
                x={gutter - 6}
                y={isNarrow ? 12 : rowHeight / 2 + 4}
              >
                {opening.kind}
              </text>
            )}
          </g>
        );
      })}
    </>
  );
}
