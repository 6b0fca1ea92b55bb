// Says what each kind of line and each colour in a picture means.
import { useMemo } from "preact/hooks";
import type { Tone } from "../ui/controls.tsx";
import type { Link, Marks } from "./drawing.ts";
import { type LineStyle, lineStyles } from "./line-styles.ts";
import { meaningsInUse } from "./marks.ts";
import { Line } from "./shapes.tsx";

export interface LegendEntry {
  label: string;
  tone: Tone;
  /** Absent for the colour of a mark. */
  line?: LineStyle;
}

/** The kinds of line that some of these edges have, and then the colours that the marks use. */
export function legendOf(edges: Link[], marks: Marks): LegendEntry[] {
  const kinds = new Set<string>();
  for (const { kind } of edges) kinds.add(kind);
  const lines = Object.entries(lineStyles).flatMap(([kind, line]) =>
    kinds.has(kind) ? { label: line.label, tone: marks.monochrome ? "neutral" : line.tone, line } : [],
  );
  return [...lines, ...meaningsInUse(marks).map(([tone, label]) => ({ label, tone }))];
}

export const sampleWidth = ({ line }: LegendEntry) => (line ? 29 : 13);

const samplePoints = [
  { x: 1, y: 6 },
  { x: 21, y: 6 },
];

export function Sample({ entry: { tone, line } }: { entry: LegendEntry }) {
  if (!line) return <rect class={`graph-swatch tone-${tone}`} x="1" y="0.5" width="11" height="11" rx="3" />;
  return (
    <g class={`graph-edge tone-${tone}`}>
      <Line points={samplePoints} style={line} />
    </g>
  );
}

export function Legend({ edges, marks }: { edges: Link[]; marks: Marks }) {
  const entries = useMemo(() => legendOf(edges, marks), [edges, marks]);
  return (
    <ul class="graph-legend" aria-label="Legend">
      {entries.map((entry) => (
        <li key={entry.label} title={entry.line?.meaning}>
          <svg viewBox={`0 0 ${sampleWidth(entry)} 12`} aria-hidden="true">
            <Sample entry={entry} />
          </svg>
          {entry.label}
        </li>
      ))}
    </ul>
  );
}
