import { ChevronRight, Download, Plus, Undo2, X } from "lucide-preact";
import { Fragment } from "preact";
import { useRef, useState } from "preact/hooks";
import type { PassInfo } from "spirv-inspector";
import { downloads } from "../../shell/downloads.ts";
import { useAsync } from "../../state/query.ts";
import { useStore, useWork } from "../../state/store.ts";
import { Button, Spacer, Toolbar } from "../../ui/controls.tsx";
import { Menu } from "../../ui/menu.tsx";
import { Split } from "../../ui/split.tsx";
import { Await } from "../../ui/states.tsx";
import { compare } from "./comparison.ts";
import { Decisions } from "./decisions.tsx";
import { Diff } from "./diff.tsx";

function PassCards({ passes }: { passes: PassInfo[] }) {
  const { addPass } = useStore();
  return (
    <div class="scroll pass-start">
      <h2>Run a pass</h2>
      <p class="muted">Each one shows what it changed and why. Your file is untouched, and every step can be undone.</p>
      <div class="pass-cards">
        {passes.map(({ name, summary }) => (
          <button key={name} type="button" onClick={() => addPass(name)}>
            <strong>{name}</strong>
            <span class="muted">{summary}</span>
          </button>
        ))}
      </div>
    </div>
  );
}

function PipelineBar({ passes, onShow }: { passes: PassInfo[]; onShow(step: number): void }) {
  const store = useStore();
  const { steps, shown } = useWork();
  const chip = (label: string, index: number) => (
    <span class="step-chip">
      <button type="button" aria-pressed={shown === index} onClick={() => onShow(index)}>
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
      {steps.map(({ pass }, index) => (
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
  const passes = useAsync(() => store.core.passes(), []);
  // Picking a removed instruction turns the panes to the module before a step, and that step must stay in view.
  const compared = useRef(0);
  const [, setAsked] = useState({});
  const stays = compared.current === work.shown + 1 && compared.current <= work.steps.length;
  if (!stays) compared.current = Math.max(work.shown, 1);
  const comparison = compare(store, work, compared.current);

  async function onShow(step: number) {
    await store.showStep(step);
    compared.current = step;
    setAsked({});
  }

  function body(known: PassInfo[]) {
    if (!comparison) return <PassCards passes={known} />;
    const summary = known.find(({ name }) => name === comparison.step.pass)?.summary;
    const vertical = store.width.value < 900 * store.scale.value || store.editing.value;
    const key = comparison.after.key;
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
          { name: "comparison", share: vertical ? 64 : 74, content: <Diff key={key} comparison={comparison} /> },
        ]}
      />
    );
  }

  return (
    <Await query={passes}>
      {(known) => (
        <>
          <PipelineBar passes={known} onShow={onShow} />
          {body(known)}
        </>
      )}
    </Await>
  );
}
