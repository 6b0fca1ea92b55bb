// The upper half of the Run view: what went wrong in the run, and what it wrote.
import { CircleCheck, CircleX, TriangleAlert } from "lucide-preact";
import type { RunFinding, RunOccasion } from "spirv-inspector";
import { invocationText } from "../../../bindings/run-text.ts";
import { CoreError } from "../../core/core.ts";
import type { Ran } from "../../core/remote-module.ts";
import { InstructionText } from "../../listing/tokens.tsx";
import { debug } from "../../running/playhead.ts";
import { progressOf, runOf, type Setup } from "../../running/runs.ts";
import type { Timeline } from "../../running/timeline.ts";
import { useAsync } from "../../state/query.ts";
import { useStore } from "../../state/store.ts";
import { Badge, Spacer } from "../../ui/controls.tsx";
import { counted } from "../../ui/format.ts";
import { Link, Sentence } from "../../ui/links.tsx";
import { usePaged } from "../../ui/paged.tsx";
import { Failed } from "../../ui/states.tsx";
import { OutputTables } from "./output-tables.tsx";
import { Picture } from "./picture.tsx";
import { PortHeading } from "./port-heading.tsx";

interface OccasionProps {
  setup: Setup;
  occasion: RunOccasion;
  role?: string;
  /** The step to debug it from. */
  find(timeline: Timeline): number | undefined;
}

function Occasion({ setup, occasion: { instruction, invocation, source }, role, find }: OccasionProps) {
  const store = useStore();
  return (
    <div class="run-occasion">
      <p class="run-heading">
        <span class="muted truncate">
          {[role?.replace(/^./, (first) => first.toUpperCase()), source && `${source.file}:${source.line}`]
            .filter(Boolean)
            .join(", at ")}
        </span>
        <Spacer />
        {invocation && (
          <Link class="run-debug" onFollow={() => debug(store, setup, invocation, find)}>
            Debug {invocationText(setup.model, invocation)}
          </Link>
        )}
      </p>
      {instruction !== undefined && (
        <button type="button" class="problem-line truncate" onClick={() => store.selectInstruction(instruction)}>
          {source?.text ? <code>{source.text.trim()}</code> : <InstructionText index={instruction} inert />}
        </button>
      )}
    </div>
  );
}

function Finding({ setup, finding }: { setup: Setup; finding: RunFinding }) {
  const { code, message, instruction, related } = finding;
  const own = ({ findings, steps, trace }: Timeline) =>
    findings.find((other) => other.code === code && other.instruction === instruction)?.step ??
    (trace.complete ? undefined : steps.length - 1);
  const other = (timeline: Timeline) => timeline.stepsOf(related?.instruction ?? -1)[0] ?? timeline.steps.length - 1;
  return (
    <li class="run-finding">
      <CircleX aria-hidden="true" color="var(--red)" />
      <p>
        <Sentence text={message} /> <Badge tone="red">{code}</Badge>
      </p>
      <Occasion setup={setup} occasion={finding} find={own} />
      {related && <Occasion setup={setup} occasion={related} role={related.role} find={other} />}
    </li>
  );
}

function Verdict({ result: { finished, findings, steps } }: { result: Ran }) {
  const isClean = findings.length === 0;
  const Icon = isClean ? CircleCheck : TriangleAlert;
  return (
    <p class={`callout tone-${isClean ? "green" : "amber"}`} data-testid="run-verdict">
      <Icon aria-hidden="true" />
      {isClean ? "No findings" : counted(findings.length, "finding")} in {counted(steps, "step")}.
      {!finished && " The run did not finish, so what it wrote is partial."}
    </p>
  );
}

function Outcome({ setup, result }: { setup: Setup; result: Ran }) {
  const [findings, moreFindings] = usePaged(result.findings, 10, "findings");
  const [outputs, moreOutputs] = usePaged(result.outputs, 8, "outputs");
  return (
    <>
      <Verdict result={result} />
      {findings.length > 0 && (
        <ul class="run-findings" aria-label="Findings">
          {findings.map((finding) => (
            <Finding key={`${finding.code} ${finding.instruction}`} setup={setup} finding={finding} />
          ))}
        </ul>
      )}
      {moreFindings}
      {outputs.length === 0 && result.finished && <p class="muted">This entry point writes nothing.</p>}
      {outputs.map((output) => (
        <section key={`${output.name} ${output.element}`} class="run-port" data-testid="run-output">
          <PortHeading port={output} element={output.element} />
          {output.picture ? (
            <Picture setup={setup} output={output} picture={output.picture} covered={result.covered} />
          ) : (
            <OutputTables setup={setup} output={output} />
          )}
        </section>
      ))}
      {moreOutputs}
    </>
  );
}

function Progress({ setup }: { setup: Setup }) {
  const share = progressOf(setup.module).value;
  return <progress class="run-progress" aria-label="Running" {...(share > 0 && { value: share })} />;
}

export function Results({ setup }: { setup: Setup }) {
  const { value, error, pending, retry } = useAsync(async () => ({ setup, result: await runOf(setup) }), [setup]);
  const code = error instanceof CoreError ? error.failure.code : undefined;
  const isInputsFault = code === "bad-argument" || code === "too-large";
  if (error !== undefined && !isInputsFault) return <Failed error={error} retry={retry} />;
  return (
    <>
      {pending && <Progress setup={setup} />}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard */}
      <section class="scroll run-pane" aria-label="Results" aria-busy={pending || undefined} tabIndex={0}>
        <h2 class="visually-hidden">Results</h2>
        {isInputsFault && (
          <p class="callout tone-red" role="alert">
            <CircleX aria-hidden="true" />
            {(error as CoreError).message}
          </p>
        )}
        {value?.setup.module === setup.module && <Outcome key={value.setup.entryPoint} {...value} />}
      </section>
    </>
  );
}
