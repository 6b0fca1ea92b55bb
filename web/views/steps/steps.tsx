import { Footprints } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import type { Value } from "spirv-inspector";
import { useQuery } from "../../state/query.ts";
import { useDeclared, useStore } from "../../state/store.ts";
import { algorithms } from "../../stepping/algorithms.tsx";
import { type Algorithm, stepsState } from "../../stepping/state.ts";
import { Segmented, Select, Toolbar } from "../../ui/controls.tsx";
import { FunctionPicker } from "../../ui/function-picker.tsx";
import { optionsAround } from "../../ui/options-around.ts";
import { rules } from "../../ui/placements.ts";
import { Await, Empty } from "../../ui/states.tsx";
import { useFunction } from "../blocks/with-flow.tsx";
import { EntryPointPicker } from "../dependencies/entry-point-picker.tsx";
import { Player } from "./player.tsx";
import { record } from "./recording.ts";

const choices = Object.entries(algorithms).map(([name, { title }]) => ({ value: name as Algorithm, label: title }));

function ValuePicker({ name, values, current }: { name: "Value" | "Variable"; values: Value[]; current: number }) {
  const { selectId } = useStore();
  const index = values.findIndex(({ id }) => id === current);
  const options = optionsAround(values, index, ({ id, label, placement }) => ({
    value: id,
    label: name === "Value" ? `%${label} · ${placement}` : `%${label}`,
  }));
  return <Select label={name} value={current} options={options} onChange={selectId} />;
}

export default function Steps() {
  const store = useStore();
  const { rule, entryPoint, selection } = store;
  const [{ algorithm, value: lastValue }, choose] = useDeclared(stepsState);
  const places = algorithm === "placement" || algorithm === "phis";
  const onBlocks = places || algorithm === "order-blocks";
  const functionId = useFunction()?.id;

  // Following a link to a block, as a step's sentence invites, must not change the value that is being placed.
  const { id, block } = selection.value ?? {};
  const value = block !== undefined && id !== undefined && id !== block ? id : lastValue;
  useLayoutEffect(() => {
    if (places) choose({ value });
  }, [places, value, lastValue]);
  const subject = {
    algorithm,
    entryPoint: algorithm === "interface" ? entryPoint.value : undefined,
    functionId: onBlocks ? functionId : undefined,
    selected: places ? value : undefined,
    rule: rule.value,
  };
  const recording = useQuery((module) => record(module, subject), Object.values(subject));
  const { request, values } = typeof recording.value === "object" ? recording.value : {};

  return (
    <>
      <Toolbar>
        <Select
          label="Algorithm"
          value={algorithm}
          options={choices}
          onChange={(name) => choose({ algorithm: name })}
        />
        {algorithm === "interface" && <EntryPointPicker />}
        {onBlocks && store.functionId.value !== undefined && <FunctionPicker />}
        {places && values && request?.algorithm === "placement" && (
          <>
            <ValuePicker name="Value" values={values} current={request.value} />
            <Segmented label="Rule" value={rule.value} options={rules} onChange={(name) => (rule.value = name)} />
          </>
        )}
        {places && values && request?.algorithm === "phis" && request.variable !== undefined && (
          <ValuePicker name="Variable" values={values} current={request.variable} />
        )}
      </Toolbar>
      <Await query={recording}>
        {(found) =>
          typeof found === "string" || found.steps.length === 0 ? (
            <Empty icon={Footprints} title={typeof found === "string" ? found : "There is nothing to step through"} />
          ) : (
            <Player key={JSON.stringify(found.request)} recording={found} />
          )
        }
      </Await>
    </>
  );
}
