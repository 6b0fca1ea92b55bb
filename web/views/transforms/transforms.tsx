import { ChevronRight, Download, Plus, Undo2, X } from "lucide-preact";
import { Fragment } from "preact";
import type { PassInfo } from "spirv-inspector";
import { Diff } from "../../comparing/diff.tsx";
import type { Core } from "../../core/core.ts";
import { useAsync } from "../../state/query.ts";
import { useDeclared, useStore, useWork } from "../../state/store.ts";
import { StepButton } from "../../stepping/algorithms.tsx";
import { Button, Spacer, Toolbar } from "../../ui/controls.tsx";
import { downloads } from "../../ui/downloads.ts";
import { Menu } from "../../ui/menu.tsx";
import { Split } from "../../ui/split.tsx";
import { Await } from "../../ui/states.tsx";
import { compare } from "./comparison.ts";
import { Decisions } from "./decisions.tsx";
import { transformsState } from "./state.ts";

interface PassGroup {
  title: string;
  passes: PassInfo[];
}

const optimize: PassInfo = {
  name: "optimize",
  summary: "Inline, go to SSA, fold, share and clean up, with each pass as a step of its own.",
};

/** `optimize` and the passes that it runs, in its order, and then the others. */
async function groupPasses(core: Core): Promise<PassGroup[]> {
  const [passes, sequence] = await Promise.all([core.passes(), core.optimizeSequence()]);
  const inSequence = sequence.flatMap((name) => passes.filter((pass) => pass.name === name));
  return [
    { title: "Optimize", passes: [optimize, ...inSequence] },
    { title: "Repair and tidy", passes: passes.filter((pass) => !inSequence.includes(pass)) },
  ];
}

function PassCards({ groups }: { groups: PassGroup[] }) {
  const { addPass } = useStore();
  return (
    <div class="scroll pass-start">
      <h2>Run a pass</h2>
      <p class="muted">Each one shows what it changed and why. Your file is untouched, and every step can be undone.</p>
      {groups.map(({ title, passes }) => (
        <section key={title}>
          <h3>{title}</h3>
          <div class="pass-cards">
            {passes.map(({ name, summary }) => (
              <button
                key={name}
                type="button"
                data-sequence={name === optimize.name || undefined}
                onClick={() => addPass(name)}
              >
                <strong>{name}</strong>
                <span class="muted">{summary}</span>
              </button>
            ))}
          </div>
        </section>
      ))}
    </div>
  );
}

function PipelineBar({ passes, onShow }: { passes: PassInfo[]; onShow(step: number): void }) {
  const store = useStore();
  const { steps, shown, passes: planned } = useWork();
  const chip = (label: string, index: number) => (
    <span class="step-chip" data-waiting={index > steps.length || undefined}>
      <button
        type="button"
        disabled={index > steps.length}
        aria-pressed={shown === index}
        onClick={() => onShow(index)}
      >
        {label}
      </button>
      {index > 0 && (
        <Button
          label={`Remove step ${index}`}
          icon={X}
          iconOnly
          onClick={() => store.editPasses((all) => all.toSpliced(index - 1, 1))}
        />
      )}
    </span>
  );
  return (
    <Toolbar>
      {chip("Original", 0)}
      {planned.map((pass, index) => (
        <Fragment key={index}>
          <ChevronRight class="muted step-arrow" aria-hidden="true" />
          {chip(pass, index + 1)}
        </Fragment>
      ))}
      <Menu
        label="Add a pass"
        icon={Plus}
        items={passes.map(({ name, summary }) => ({ label: name, detail: summary, run: () => store.addPass(name) }))}
      />
      <Spacer />
      {planned[shown] === "to-ssa" && <StepButton algorithm="phis" />}
      <Button label="Undo" icon={Undo2} disabled={!store.canUndoPass.value} onClick={store.undoPass} />
      {steps.length > 0 && (
        <Menu
          label="Download the result"
          icon={Download}
          iconOnly={store.width.value < 640}
          items={downloads(store, steps.length)}
        />
      )}
    </Toolbar>
  );
}

export default function Transforms() {
  const store = useStore();
  const work = useWork();
  const groups = useAsync(() => groupPasses(store.core), []);
  const [{ compared }, set] = useDeclared(transformsState);
  const stays = compared === work.shown + 1 && compared <= work.steps.length;
  const comparison = compare(store, work, stays ? compared : Math.max(work.shown, 1));

  async function onShow(step: number) {
    await store.showStep(step);
    set({ compared: undefined });
  }

  function body(known: PassGroup[]) {
    if (!comparison) return <PassCards groups={known} />;
    const summary = known.flatMap(({ passes }) => passes).find(({ name }) => name === comparison.step.pass)?.summary;
    const vertical = store.width.value < 900 * store.scale.value || store.editing.value;
    const key = comparison.after.key;
    const selection = store.selection.value;
    const cursor = selection && { side: comparison.shown, instruction: selection.instruction };
    return (
      <Split
        key={vertical}
        vertical={vertical}
        panes={[
          {
            name: "decisions",
            share: vertical ? 36 : 26,
            content: <Decisions key={key} comparison={comparison} summary={summary} />,
          },
          {
            name: "comparison",
            share: vertical ? 64 : 74,
            content: (
              <Diff
                key={key}
                modules={comparison}
                runs={comparison.step.changes}
                subject={comparison.subject}
                cursor={cursor}
                onSelect={comparison.select}
              />
            ),
          },
        ]}
      />
    );
  }

  return (
    <Await query={groups}>
      {(known) => (
        <>
          <PipelineBar passes={known.flatMap(({ passes }) => passes)} onShow={onShow} />
          {body(known)}
        </>
      )}
    </Await>
  );
}
