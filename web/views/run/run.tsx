import { Bug, CircleAlert, CircleSlash } from "lucide-preact";
import { CoreError } from "../../core/core.ts";
import { debug, usePlayhead } from "../../running/playhead.ts";
import { inputsOf, type Setup, useSetup } from "../../running/runs.ts";
import { debugState } from "../../state/debugging.ts";
import { messageOf } from "../../state/notices.ts";
import { useAsync } from "../../state/query.ts";
import { useDeclared, useModule, useStore } from "../../state/store.ts";
import { Badge, Button, Segmented, Select, Spacer, Toolbar } from "../../ui/controls.tsx";
import { Sentence } from "../../ui/links.tsx";
import { Split } from "../../ui/split.tsx";
import { Empty, Failed, Loading } from "../../ui/states.tsx";
import { InputActions, Inputs } from "./inputs.tsx";
import { Moment } from "./moment.tsx";
import { Results } from "./results.tsx";

function Refused({ error, retry, reset }: { error: unknown; retry(): void; reset(): void }) {
  const { showView } = useStore();
  const code = error instanceof CoreError ? error.failure.code : undefined;
  if (code !== "invalid-module" && code !== "bad-argument") return <Failed error={error} retry={retry} />;
  return (
    <Empty icon={CircleAlert} title="This cannot run">
      <p>
        <Sentence text={messageOf(error)} />
      </p>
      {code === "invalid-module" ? (
        <Button label="Show the problems" onClick={() => showView("problems")} />
      ) : (
        <Button label="Reset the inputs" onClick={reset} />
      )}
    </Empty>
  );
}

const middlePixel = ({ given }: Setup) => (given.size ?? [256, 256]).map((length) => length >> 1);

function EntryPointRun() {
  const store = useStore();
  const [setup, setGiven] = useSetup();
  const { module, entryPoint, model } = setup;
  const form = useAsync(() => inputsOf(setup), [setup]);
  const playhead = usePlayhead();
  const [{ showsInputs }, setDebug] = useDeclared(debugState, entryPoint);
  const options = module.entryPoints.map(({ name }, value) => ({ value, label: name }));
  const inputs = form.value;

  const lower = inputs && (
    <>
      <Toolbar>
        {playhead ? (
          <Segmented
            label="Panel"
            value={showsInputs}
            options={[
              { value: false, label: "This step" },
              { value: true, label: "Inputs" },
            ]}
            onChange={(value) => setDebug({ showsInputs: value })}
          />
        ) : (
          <h2>Inputs</h2>
        )}
        <Spacer />
        {(!playhead || showsInputs) && <InputActions setup={setup} setGiven={setGiven} />}
      </Toolbar>
      {playhead && !showsInputs ? (
        <Moment playhead={playhead} />
      ) : (
        <Inputs form={inputs} given={setup.given} setGiven={setGiven} />
      )}
    </>
  );
  return (
    <>
      <Toolbar>
        {options.length > 1 ? (
          <Select
            label="Entry point"
            value={entryPoint}
            options={options}
            onChange={(index) => (store.entryPoint.value = index)}
          />
        ) : (
          <strong class="truncate">{options[0]?.label}</strong>
        )}
        <Badge>{model}</Badge>
        <Spacer />
        {!playhead && form.error === undefined && (
          <Button
            label="Step through it"
            icon={Bug}
            primary
            onClick={() => debug(store, setup, model === "Fragment" ? [...middlePixel(setup), 0] : [0, 0, 0])}
          />
        )}
      </Toolbar>
      {form.error !== undefined ? (
        <Refused error={form.error} retry={form.retry} reset={() => setGiven({})} />
      ) : inputs?.entryPoint === entryPoint ? (
        <Split
          vertical
          panes={[
            { name: "results", share: 52, content: <Results setup={setup} /> },
            { name: playhead ? "step" : "inputs", share: playhead ? 75 : 48, content: lower },
          ]}
        />
      ) : (
        <Loading />
      )}
    </>
  );
}

export default function Run() {
  if (useModule().entryPoints.length > 0) return <EntryPointRun />;
  return <Empty icon={CircleSlash} title="This module has no entry point to run" />;
}
