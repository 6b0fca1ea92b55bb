import { CircleCheck, GitCompareArrows, Undo2, WandSparkles, Waypoints } from "lucide-preact";
import type { Diagnostic } from "spirv-inspector";

import { useProblems } from "../../state/problems.ts";
import { useStore, useWork } from "../../state/store.ts";
import { Button, Spacer, Toolbar } from "../../ui/controls.tsx";
import { counted } from "../../ui/format.ts";
import { Sentence } from "../../ui/links.tsx";
import { usePaged } from "../../ui/paged.tsx";
import { SeverityIcon } from "../../ui/severity.tsx";
import { Await, Empty, Loading } from "../../ui/states.tsx";
import { FaultyLine, RelatedLines, SourceLine } from "./evidence.tsx";
import { RulesPassed, RulesPicker } from "./rules-picker.tsx";

/** Repairs the module on show, which need not be the pipeline's last. */
function useRepair() {
  const { repair, core, report } = useStore();
  return async (repairs: string[]) => {
    try {
      // The core lists its passes in an order that suits them all.
      const ordered = (await core.passes()).map(({ name }) => name).filter((name) => repairs.includes(name));
      await repair(ordered);
    } catch (error) {
      report("Could not repair the module", error);
    }
  };
}

function Problem({ problem }: { problem: Diagnostic }) {
  const store = useStore();
  const repair = useRepair();
  const { severity, message, code, instruction, operand, related, source, section, vuid, path, fix } = problem;
  const graph = (problem.edge ?? problem.block) !== undefined ? "blocks" : path && "dependencies";
  const chosen = store.problem.value;
  const picked = chosen?.message === message && chosen.instruction === instruction;

  async function showIn(view: string) {
    await store.selectProblem(problem);
    if (view !== "listing" || store.singlePane.value) store.showView(view);
  }

  return (
    <li class="problem" aria-current={picked || undefined}>
      <SeverityIcon severity={severity} />
      <p>
        <Sentence text={message} />
      </p>
      {instruction !== undefined && (
        <button
          type="button"
          class="problem-line truncate"
          title="Show in the listing"
          onClick={() => showIn("listing")}
        >
          <span class="mono muted">{instruction}</span> <FaultyLine instruction={instruction} operand={operand} />
        </button>
      )}
      {related && related.length > 0 && (
        <RelatedLines related={related} name={`related to ${code} at ${instruction}`} />
      )}
      {instruction !== undefined && source && <SourceLine instruction={instruction} source={source} />}
      <div class="problem-actions">
        {fix && <Button label="Fix" title={`Run the ${fix} pass`} icon={WandSparkles} onClick={() => repair([fix])} />}
        {graph && <Button label="Show on the graph" icon={Waypoints} onClick={() => showIn(graph)} />}
        <Spacer />
        <span class="problem-rule muted">
          {[section, vuid].filter(Boolean).join(" · ")} <code>{code}</code>
        </span>
      </div>
    </li>
  );
}

function AfterPasses() {
  const { showView, undoPass, canUndoPass } = useStore();
  const { steps, shown } = useWork();
  if (shown === 0) return null;
  const passes = steps.slice(0, shown).map(({ pass }) => pass);
  return (
    <div class="toolbar problems-after">
      <span>
        After <strong>{passes.join(", ")}</strong>
      </span>
      <Spacer />
      <Button label="See what changed" icon={GitCompareArrows} onClick={() => showView("transforms")} />
      <Button label="Undo" icon={Undo2} disabled={!canUndoPass.value} onClick={undoPass} />
    </div>
  );
}

function ProblemList({ problems }: { problems: Diagnostic[] }) {
  const repair = useRepair();
  const errors = problems.filter(({ severity }) => severity === "error");
  const warnings = problems.filter(({ severity }) => severity === "warning");
  const repairs = [...new Set(problems.flatMap(({ fix }) => fix ?? []))];
  const [shown, more] = usePaged([...errors, ...warnings], 30, "problems");
  if (problems.length === 0) {
    return (
      <Empty icon={CircleCheck} title="No problems found">
        <RulesPassed />
      </Empty>
    );
  }
  return (
    <>
      <Toolbar>
        <h2>
          {counted(errors.length, "error")}
          {warnings.length > 0 && `, ${counted(warnings.length, "warning")}`}
        </h2>
        <Spacer />
        {repairs.length > 1 && (
          <Button label="Run every repair" icon={WandSparkles} primary onClick={() => repair(repairs)} />
        )}
      </Toolbar>
      <div class="scroll">
        <ul class="problems">
          {shown.map((problem, index) => (
            <Problem key={index} problem={problem} />
          ))}
        </ul>
        {more}
      </div>
    </>
  );
}

export default function Problems() {
  const query = useProblems();
  // The last answer stays while the next is on its way, but an empty one would be a promise about another module.
  const isUnproven = query.pending && !query.value?.length;
  return (
    <>
      <AfterPasses />
      <RulesPicker />
      {isUnproven ? (
        <Loading label="Checking" />
      ) : (
        <div class="fill problems-found" inert={query.pending}>
          <Await query={query}>{(problems) => <ProblemList problems={problems} />}</Await>
        </div>
      )}
    </>
  );
}
