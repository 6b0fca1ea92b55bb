import { Footprints } from "lucide-preact";
import { useRef } from "preact/hooks";
import type { Value } from "spirv-inspector";
import { useQuery } from "../../state/query.ts";
import { useStore } from "../../state/store.ts";
import { Segmented, Select, Toolbar } from "../../ui/controls.tsx";
import { FunctionPicker } from "../../ui/function-picker.tsx";
import { Await, Empty } from "../../ui/states.tsx";
import { useFunction } from "../blocks/with-flow.tsx";
import { EntryPointPicker } from "../dependencies/entry-point-picker.tsx";
import { rules } from "../values/placements.ts";
import { type Algorithm, algorithms, chosenAlgorithm } from "./algorithms.tsx";
import { Player } from "./player.tsx";
import { record } from "./recording.ts";

const choices = Object.entries(algorithms).map(([name, { title }]) => ({ value: name as Algorithm, label: title }));

/** Any value can be chosen by selecting it elsewhere. The menu has those around it. */
const mostOptions = 200;

function ValuePicker({ values, current }: { values: Value[]; current: number }) {
  const { selectId } = useStore();
  const start = Math.max(0, values.findIndex(({ id }) => id === current) - mostOptions / 2);
  const options = values
    .slice(start, start + mostOptions)
    .map(({ id, label, placement }) => ({ value: id, label: `%${label} · ${placement}` }));
  return <Select label="Value" value={current} options={options} onChange={selectId} />;
}

export default function Steps() {
  const store = useStore();
  const { rule, entryPoint, selection } = store;
  const choice = chosenAlgorithm(store);
  const algorithm = choice.value;
  const places = algorithm === "placement";
  const onBlocks = places || algorithm === "order-blocks";
  const functionId = useFunction()?.id;

  // Following a link to a block, as a step's sentence invites, must not change the value that is being placed.
  const { id, block } = selection.value ?? {};
  const lastValue = useRef<number | undefined>(undefined);
  if (block !== undefined && id !== undefined && id !== block) lastValue.current = id;
  const subject = {
    algorithm,
    entryPoint: algorithm === "interface" ? entryPoint.value : undefined,
    functionId: onBlocks ? functionId : undefined,
    selected: places ? lastValue.current : undefined,
    rule: rule.value,
  };
  const recording = useQuery((module) => record(module, subject), Object.values(subject));
  const { request, values } = typeof recording.value === "object" ? recording.value : {};

  return (
    <>
      <Toolbar>
        <Select label="Algorithm" value={algorithm} options={choices} onChange={(name) => (choice.value = name)} />
        {algorithm === "interface" && <EntryPointPicker />}
        {onBlocks && store.functionId.value !== undefined && <FunctionPicker />}
        {places && values && request?.algorithm === "placement" && (
          <>
            <ValuePicker values={values} current={request.value} />
            <Segmented label="Rule" value={rule.value} options={rules} onChange={(name) => (rule.value = name)} />
          </>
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
