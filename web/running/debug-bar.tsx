// The controls for stepping. They stand below all the panes, so that any view can be watched, and they keep the playhead.
import {
  ArrowDownToDot,
  ArrowUpFromDot,
  FastForward,
  type LucideIcon,
  RedoDot,
  Rewind,
  StepBack,
  StepForward,
  UndoDot,
  X,
} from "lucide-preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { breakpointsState, debugState, type Stride, strides } from "../state/debugging.ts";
import { messageOf } from "../state/notices.ts";
import { useAsync } from "../state/query.ts";
import { useDeclared, useStore } from "../state/store.ts";
import { Badge, Button, Segmented, Spacer } from "../ui/controls.tsx";
import { formatNumber } from "../ui/format.ts";
import { NumberFields } from "./number-fields.tsx";
import { debug, TimelinePlayhead } from "./playhead.ts";
import { timelineOf, useSetup } from "./runs.ts";

const moves: [Stride, 1 | -1, LucideIcon][] = [
  ["continue", -1, Rewind],
  ["out", -1, ArrowDownToDot],
  ["over", -1, UndoDot],
  ["into", -1, StepBack],
  ["into", 1, StepForward],
  ["over", 1, RedoDot],
  ["out", 1, ArrowUpFromDot],
  ["continue", 1, FastForward],
];

const units = [
  { value: false, label: "Instruction" },
  { value: true, label: "Line" },
];

const naming: Record<string, [string, string[]]> = {
  Fragment: ["Pixel", ["x", "y"]],
  Vertex: ["Vertex", ["index", "instance"]],
};

function Transport({ playhead }: { playhead: TimelinePlayhead }) {
  const { timeline, index, setup } = playhead;
  const [{ byLine }, set] = useDeclared(debugState, setup.entryPoint);
  const finding = timeline.findings.find(({ step }) => step === index);
  return (
    <>
      <span class="debug-moves">
        {moves.map(([stride, direction, icon]) => {
          const { forward, back, key } = strides[stride];
          const label = direction > 0 ? forward : back;
          const isMain = stride === "into" && direction > 0;
          const title = `${label} (${direction > 0 ? "" : "Shift+"}${key.toUpperCase()})`;
          return (
            <Button
              key={label}
              label={label}
              title={title}
              icon={icon}
              iconOnly={!isMain}
              primary={isMain}
              onClick={() => playhead.move(stride, direction)}
            />
          );
        })}
      </span>
      {timeline.hasLines && (
        <Segmented label="Step by" value={byLine} options={units} onChange={(value) => set({ byLine: value })} />
      )}
      <input
        type="range"
        aria-label="Step of the run"
        min={1}
        max={timeline.steps.length}
        value={index + 1}
        onInput={(event) => playhead.goTo(event.currentTarget.valueAsNumber - 1)}
      />
      {finding && <Badge tone="red">{finding.code}</Badge>}
      <span class="muted debug-count" data-testid="debug-count">
        {formatNumber(index + 1)} of {timeline.trace.complete ? "" : "the first "}
        {formatNumber(timeline.steps.length)}
      </span>
    </>
  );
}

export default function DebugBar() {
  const store = useStore();
  const [setup] = useSetup();
  const [{ invocation = [], step }, set] = useDeclared(debugState, setup.entryPoint);
  const [{ at: breakpoints }] = useDeclared(breakpointsState, setup.module.instructionCount);
  const query = useAsync(
    async () => ({ setup, timeline: await timelineOf(setup, invocation) }),
    [setup, invocation.join()],
  );
  // The last timeline stays while the next is made, unless its instructions are another module's.
  const { value } = query;
  const shown = query.error === undefined && value?.setup.module === setup.module ? value : undefined;
  const playhead = useMemo(
    () =>
      shown &&
      new TimelinePlayhead(
        store,
        shown.setup,
        shown.timeline,
        Math.min(step, shown.timeline.steps.length - 1),
        breakpoints,
      ),
    [shown, step, breakpoints],
  );
  useLayoutEffect(() => {
    store.playhead.value = playhead;
    return () => (store.playhead.value = undefined);
  }, [playhead]);
  useLayoutEffect(() => {
    if (playhead && !query.pending && !store.editing.peek())
      void store.selectInstruction(playhead.step.instruction, { replace: true });
  }, [shown, playhead?.index]);

  const [noun, axes] = naming[setup.model] ?? ["Invocation", ["x", "y", "z"]];
  function choose(values: (number | undefined)[]) {
    const chosen = [0, 1, 2].map((axis) => values[axis] ?? 0);
    if (playhead) playhead.switchTo(chosen);
    else void debug(store, setup, chosen);
  }
  return (
    <section class="debug-bar" aria-label="Debugger" aria-busy={query.pending || undefined}>
      <strong>{noun}</strong>
      <NumberFields label={noun} axes={axes} values={invocation} onChange={choose} />
      {playhead ? (
        <Transport playhead={playhead} />
      ) : (
        <>
          <span class="muted debug-note">{query.pending ? "Recording…" : messageOf(query.error)}</span>
          {!query.pending && <Button label="Try again" onClick={query.retry} />}
          <Spacer />
        </>
      )}
      <Button label="Stop debugging" icon={X} iconOnly onClick={() => set({ invocation: undefined, step: 0 })} />
    </section>
  );
}
