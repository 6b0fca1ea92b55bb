// The step that the debugger is at: its value and where that came from, the variables, the calls and the lanes.
import { CircleX } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { RunStep } from "spirv-inspector";
import { invocationText } from "../../../bindings/run-text.ts";
import { InstructionText } from "../../listing/tokens.tsx";
import { Lanes } from "../../running/lanes.tsx";
import { debug, type TimelinePlayhead } from "../../running/playhead.ts";
import { functionHolding } from "../../running/runs.ts";
import { stepText, type Timeline } from "../../running/timeline.ts";
import { useQuery } from "../../state/query.ts";
import { useStore } from "../../state/store.ts";
import { formatNumber } from "../../ui/format.ts";
import { IdLink, Link, Sentence } from "../../ui/links.tsx";
import { usePaged } from "../../ui/paged.tsx";

interface Props {
  playhead: TimelinePlayhead;
}

function StepLink({ playhead, step, verb }: Props & { step: number; verb: string }) {
  return (
    <Link onFollow={() => playhead.jumpTo(step)}>
      {verb} at step {formatNumber(step + 1)}
    </Link>
  );
}

function Rows({ title, more, children }: { title: string; more: ComponentChildren; children: ComponentChildren }) {
  return (
    <section class="run-port">
      <h3 class="caption">{title}</h3>
      <table class="table run-values" aria-label={title}>
        <tbody>{children}</tbody>
      </table>
      {more}
    </section>
  );
}

/** Who last stored what a load reads. */
function Store({ playhead, load }: Props & { load: RunStep }) {
  const store = useStore();
  const { storedAt, storedBy: { instruction = -1, invocation } = {} } = load;
  if (storedAt !== undefined) return <StepLink playhead={playhead} step={storedAt} verb="stored" />;
  if (!invocation) return <span class="muted">only read</span>;
  // The other invocation may run that instruction many times, so the place and the value pick one.
  function find(other: Timeline) {
    const there = other.stepsOf(instruction).filter((index) => other.steps[index]?.path === load.path);
    return there.find((index) => stepText(other.steps[index] as RunStep) === stepText(load)) ?? there.at(-1);
  }
  return (
    <Link onFollow={() => debug(store, playhead.setup, invocation, find)}>
      stored by {invocationText(playhead.setup.model, invocation)}
    </Link>
  );
}

function Origins({ playhead }: Props) {
  const { step, timeline } = playhead;
  const [operands, more] = usePaged(step.operands, 32, "origins");
  const reads = step.variable !== undefined && !step.stores;
  if (!reads && step.operands.length === 0) return null;
  return (
    <Rows title="Where did this value come from?" more={more}>
      {reads && (
        <tr>
          <td class="mono">{timeline.placeOf(step)}</td>
          <td class="mono">{stepText(step)}</td>
          <td>
            <Store playhead={playhead} load={step} />
          </td>
        </tr>
      )}
      {operands.map(({ id, step: madeAt }) => (
        <tr key={id}>
          <td>
            <IdLink id={id} />
          </td>
          <td class="mono">{stepText(timeline.steps[madeAt] as RunStep)}</td>
          <td>
            <StepLink playhead={playhead} step={madeAt} verb="made" />
          </td>
        </tr>
      ))}
    </Rows>
  );
}

function Variables({ playhead }: Props) {
  const { timeline, index, setup } = playhead;
  const [shown, more] = usePaged(
    useMemo(() => {
      const functions = timeline
        .callsAt(index)
        .map((step) => functionHolding(setup.module, timeline.steps[step]?.instruction)?.id);
      return timeline.variablesAt(index, new Set(functions));
    }, [timeline, index]),
    30,
    "variables",
  );
  if (shown.length === 0) return null;
  // In an order that holds still from step to step.
  const rows = shown
    .map((at) => ({ at, step: timeline.steps[at] as RunStep }))
    .map((row) => ({ ...row, place: timeline.placeOf(row.step) ?? "" }))
    .sort((a, b) => a.place.localeCompare(b.place, "en", { numeric: true }));
  return (
    <Rows title="Variables, as last read or written" more={more}>
      {rows.map(({ at, step, place }) => (
        <tr key={`${step.variable}${step.path}`}>
          <td class="mono">{place}</td>
          <td class="mono">{at === index && step.stores ? <mark>{stepText(step)}</mark> : stepText(step)}</td>
          <td>
            {step.stores ? (
              <StepLink playhead={playhead} step={at} verb="stored" />
            ) : (
              <Store playhead={playhead} load={step} />
            )}
          </td>
        </tr>
      ))}
    </Rows>
  );
}

function Calls({ playhead }: Props) {
  const { timeline, index, setup } = playhead;
  const calls = timeline.callsAt(index);
  const [shown, more] = usePaged(calls, 30, "calls");
  if (calls.length === 1) return null;
  return (
    <Rows title="Calls" more={more}>
      {shown.map((step, depth) => {
        const { id = 0, label } = functionHolding(setup.module, timeline.steps[step]?.instruction) ?? {};
        const call = calls[depth + 1];
        return (
          <tr key={step}>
            <td>
              <IdLink id={id} label={label} />
            </td>
            <td>{call !== undefined && <StepLink playhead={playhead} step={call} verb="called" />}</td>
          </tr>
        );
      })}
    </Rows>
  );
}

export function Moment({ playhead }: Props) {
  const { step, index, timeline } = playhead;
  const source = useQuery((module) => module.ask("instruction", step.instruction), [step.instruction]).value
    ?.statedSource;
  const value = stepText(step);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard
    <section class="scroll run-pane" aria-label="This step" tabIndex={0}>
      <div class="run-current" data-testid="current-step" aria-live="polite">
        {source?.text && (
          <p class="mono muted truncate">
            {source.line}: {source.text.trim()}
          </p>
        )}
        <InstructionText index={step.instruction} />
        {value && (
          <strong class="mono">
            {step.stores && timeline.placeOf(step)} = {value}
          </strong>
        )}
      </div>
      {timeline.findings
        .filter((finding) => finding.step === index)
        .map(({ code, message }) => (
          <p key={code} class="callout tone-red">
            <CircleX aria-hidden="true" />
            <Sentence text={message} />
          </p>
        ))}
      <Origins playhead={playhead} />
      <Variables playhead={playhead} />
      <Calls playhead={playhead} />
      <Lanes playhead={playhead} />
    </section>
  );
}
