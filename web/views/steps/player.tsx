import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Canvas } from "../../graph/canvas.tsx";
import { clamp } from "../../graph/geometry.ts";
import { LaidOut, useLayout } from "../../graph/laid-out.tsx";
import { sizeOf } from "../../graph/use-size.ts";
import { useDeclared, useStore } from "../../state/store.ts";
import { algorithms } from "../../stepping/algorithms.tsx";
import { playerState } from "../../stepping/state.ts";
import type { Tone } from "../../ui/controls.tsx";
import { IdLink, Sentence } from "../../ui/links.tsx";
import { usePaged } from "../../ui/paged.tsx";
import type { Recording } from "./recording.ts";
import { momentMarks, replay } from "./replay.ts";
import { Transport } from "./transport.tsx";

const mostListed = 14;

interface ListProps {
  name: string;
  ids: number[];
  tone: Tone;
  /** A long list shows the end at which it grows. */
  growsAtFront?: boolean;
  labelOf: Recording["labelOf"];
}

function NodeList({ name, ids, tone, growsAtFront, labelOf }: ListProps) {
  const [newest, more] = usePaged(growsAtFront ? ids : ids.toReversed(), mostListed, `steps ${name}`);
  const rest = more && <li>{more}</li>;
  return (
    <>
      <dt>{name}</dt>
      <dd>
        <ol class={`steps-list tone-${tone}`} aria-label={name}>
          {!growsAtFront && rest}
          {(growsAtFront ? newest : newest.toReversed()).map((id) => (
            <li key={id}>
              <IdLink id={id} label={labelOf(id)} />
            </li>
          ))}
          {growsAtFront && rest}
        </ol>
        {ids.length === 0 && <span class="muted">empty</span>}
      </dd>
    </>
  );
}

export function Player({ recording }: { recording: Recording }) {
  const { request, steps, stepsPerDrawing, labelOf } = recording;
  const { selectId, stateOf } = useStore();
  const root = useRef<HTMLDivElement>(null);
  const run = Object.values(request).join(" ");
  const [{ step: wanted }, store] = useDeclared(playerState, run);
  const within = (step: number) => clamp(step, 0, steps.length - 1);
  const index = within(wanted);
  const go = (step: number) => store({ step: within(step) });
  const wording = algorithms[request.algorithm];

  const firstStep = index - (index % stepsPerDrawing);
  const graphPane = useRef<HTMLDivElement>(null);
  const layout = useLayout(
    (signal) => recording.draw(firstStep, sizeOf(graphPane.current), signal),
    [recording, firstStep],
  );
  const drawn = useMemo(() => new Set(layout.value?.nodes.map(({ id }) => id)), [layout.value]);
  const moment = useMemo(() => replay(steps, index), [steps, index]);
  const ordersBlocks = request.algorithm === "order-blocks";
  const marks = useMemo(
    () => ({ ...momentMarks(moment, wording, drawn), numbered: ordersBlocks ? new Set(moment.result) : undefined }),
    [moment, drawn],
  );

  // Captured, so that here the arrows step even while the graph has the focus. A presenter's clicker sends page keys.
  useLayoutEffect(() => {
    const moves: Record<string, number> = { ArrowRight: 1, ArrowLeft: -1, PageDown: 1, PageUp: -1 };
    const pane = root.current?.closest<HTMLElement>(".pane");
    function onKeyDown(event: KeyboardEvent) {
      const by = moves[event.key];
      if (!by || event.altKey || event.shiftKey || (event.target as Element).matches("select, input")) return;
      event.preventDefault();
      event.stopPropagation();
      go(within(stateOf(playerState, run).step) + by);
    }
    pane?.addEventListener("keydown", onKeyDown, true);
    return () => pane?.removeEventListener("keydown", onKeyDown, true);
  }, [steps]);

  return (
    <div ref={root} class="fill steps">
      <div ref={graphPane} class="fill">
        <LaidOut layout={layout}>
          {(drawing) => (
            <Canvas
              label={wording.title}
              drawing={drawing}
              marks={marks}
              selected={moment.step?.node}
              subject={firstStep}
              tall={"function" in request}
              onSelect={selectId}
            />
          )}
        </LaidOut>
      </div>
      <div class="steps-story">
        <Transport index={index} count={steps.length} go={go} />
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard */}
        <div class="scroll" tabIndex={0}>
          <p class="steps-sentence" aria-live="polite" data-testid="step-sentence">
            <Sentence text={moment.step?.sentence ?? ""} />
          </p>
          <dl class="facts">
            <NodeList name={wording.waiting} ids={moment.waiting} tone="amber" labelOf={labelOf} />
            <NodeList
              name={wording.result}
              ids={moment.result}
              tone="green"
              growsAtFront={ordersBlocks}
              labelOf={labelOf}
            />
          </dl>
        </div>
      </div>
    </div>
  );
}
