import { Maximize, Minus, Plus } from "lucide-preact";
import type { Value } from "spirv-inspector";
import { clamp } from "../../graph/geometry.ts";
import { Button } from "../../ui/controls.tsx";
import type { Flow } from "../blocks/flow.ts";

const largest = 2;
const step = 1.4;
/** Any chart's pane is taller than this, so zooming out may stop when all the rows fit in it. */
const leastHeight = 120;

export const headHeight = 92;

export const fullRowHeight = (flow: Flow) => (flow.ordered.length > 8 ? 32 : 46);

const leastZoom = (flow: Flow) => Math.min(0.5, leastHeight / (flow.ordered.length * fullRowHeight(flow)));

export const allowedZoom = (flow: Flow, zoom: number) => clamp(zoom, leastZoom(flow), largest);

/** The first and last rows in which a value is declared, defined, assigned or used. */
export function rowsOfLife(flow: Flow, { block, hoistTo, useBlocks, incoming = [] }: Value): [number, number] {
  const blocks = [block, hoistTo, ...useBlocks, ...incoming.map(({ parent }) => parent)];
  const rows = blocks.flatMap((id) => flow.byId.get(id ?? 0)?.position ?? []).sort((a, b) => a - b);
  return [rows[0] ?? 0, rows.at(-1) ?? 0];
}

interface Props {
  flow: Flow;
  zoom: number;
  selected?: Value;
  /** The height that the rows have. */
  room: number;
  onChange(zoom: number): void;
}

export function ZoomButtons({ flow, zoom, selected, room, onChange }: Props) {
  const change = (wanted: number) => onChange(allowedZoom(flow, wanted));
  function fit() {
    const [first, last] = selected ? rowsOfLife(flow, selected) : [0, flow.ordered.length - 1];
    change(Math.min(1, (room - 16) / ((last + 1 - first) * fullRowHeight(flow))));
  }
  return (
    <>
      <Button
        label="Zoom out"
        icon={Minus}
        iconOnly
        disabled={zoom <= leastZoom(flow)}
        onClick={() => change(zoom / step)}
      />
      <Button label="Zoom in" icon={Plus} iconOnly disabled={zoom >= largest} onClick={() => change(zoom * step)} />
      <Button label={selected ? "Fit the selected value" : "Fit the function"} icon={Maximize} iconOnly onClick={fit} />
    </>
  );
}
