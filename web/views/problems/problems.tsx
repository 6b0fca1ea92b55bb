import { CircleCheck, GitCompareArrows, Undo2, WandSparkles, Waypoints } from "lucide-preact";
import type { Diagnostic } from "spirv-inspector";
import { InstructionText } from "../../listing/tokens.tsx";
import { useProblems } from "../../state/problems.ts";
import { useStore, useWork } from "../../state/store.ts";
import { Button, Spacer, Toolbar } from "../../ui/controls.tsx";
import { counted } from "../../ui/format.ts";
import { Sentence } from "../../ui/links.tsx";
import { usePaged } from "../../ui/paged.tsx";
import { SeverityIcon } from "../../ui/severity.tsx";
import { Await, Empty } from "../../ui/states.tsx";

/** Repairs the module on show, which need not be the pipeline's last. */
function useRepair() {
  const { editPasses, core, report } = useStore();
  return async (repairs: string[]) => {
    try {
      // The core lists its passes in an order that suits them all.
      const ordered = (await core.passes()).map(({ name }) => name).filter((name) => repairs.includes(name));
      await editPasses((passes, shown) => [...passes.slice(0, shown), ...ordered]);
    } catch (error) {
      report("Could not repair the module", error);
    }
  };
}

function Problem({ problem }: { problem: Diagnostic }) {
  const store = useStore();
  const repair = useRepair();
  const { severity, message, code, instruction, path, fix } = problem;
  const graph = (problem.edge ?? problem.block) !== undefined ? "blocks" : path && "dependencies";
  const picked = store.problem.value === problem;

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
          <span class="mono muted">{instruction}</span> <InstructionText index={instruction} inert />
        </button>
      )}
      <div class="problem-actions">
        {fix && <Button label="Fix" title={`Run the ${fix} pass`} icon={WandSparkles} onClick={() => repair([fix])} />}
        {graph && <Button label="Show on the graph" icon={Waypoints} onClick={() => showIn(graph)} />}
        <Spacer />
        <code class="muted">{code}</code>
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
  const [shown, more] = usePaged([...errors, ...warnings]);
  if (problems.length === 0) {
    return (
      <Empty icon={CircleCheck} title="No problems found">
        Encoding, ids, entry-point interfaces and control flow are sound. This is not all of spirv-val: types,
        capabilities and layouts are not checked.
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
  return (
    <>
      <AfterPasses />
      <Await query={useProblems()}>{(problems) => <ProblemList problems={problems} />}</Await>
    </>
  );
}
