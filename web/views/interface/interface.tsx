import { useQuery } from "../../state/query.ts";
import { useDeclared, useStore } from "../../state/store.ts";
import { Segmented, Toolbar } from "../../ui/controls.tsx";
import { Await } from "../../ui/states.tsx";
import { EntryPointPicker } from "../dependencies/entry-point-picker.tsx";
import { Bindings } from "./bindings.tsx";
import { Costs } from "./costs.tsx";
import { Stages } from "./stages.tsx";
import { interfaceState } from "./state.ts";

const parts = [
  { value: "bindings", label: "Bindings", title: "Descriptors, buffers, inputs and outputs" },
  { value: "stages", label: "Stages", title: "Whether the open shaders fit together in one pipeline" },
  { value: "cost", label: "Cost", title: "Operations by function and by source line" },
] as const;

export default function Interface() {
  const entryPoint = useStore().entryPoint.value;
  const [{ part }, set] = useDeclared(interfaceState);
  const query = useQuery((module) => module.ask("reflect"));
  const Part = { bindings: Bindings, stages: Stages, cost: Costs }[part];
  return (
    <>
      <Toolbar>
        <Segmented label="Show" value={part} options={parts} onChange={(chosen) => set({ part: chosen })} />
        {part !== "stages" && <EntryPointPicker orAll />}
      </Toolbar>
      <Await query={query}>{(reflection) => <Part reflection={reflection} entryPoint={entryPoint} />}</Await>
    </>
  );
}
