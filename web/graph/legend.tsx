import { useMemo } from "preact/hooks";
import type { Link } from "./drawing.ts";
import { lineStyles } from "./line-styles.ts";
import { Line } from "./shapes.tsx";

const sample = [
  { x: 1, y: 6 },
  { x: 21, y: 6 },
];

/** The styles of the kinds that some of these edges have. */
export function stylesIn(edges: Link[]) {
  const kinds = new Set<string>();
  for (const { kind } of edges) kinds.add(kind);
  return Object.entries(lineStyles).flatMap(([kind, style]) => (kinds.has(kind) ? [style] : []));
}

export function LineSample({ style }: { style: ReturnType<typeof stylesIn>[number] }) {
  return (
    <g class={`graph-edge tone-${style.tone}`}>
      <Line points={sample} style={style} />
    </g>
  );
}

export function Legend({ edges }: { edges: Link[] }) {
  const styles = useMemo(() => stylesIn(edges), [edges]);
  return (
    <ul class="graph-legend" aria-label="Legend">
      {styles.map((style) => (
        <li key={style.label} title={style.meaning}>
          <svg viewBox="0 0 29 12" aria-hidden="true">
            <LineSample style={style} />
          </svg>
          {style.label}
        </li>
      ))}
    </ul>
  );
}
