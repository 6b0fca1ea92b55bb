import { Workflow } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useQuery } from "../../state/query.ts";
import { useModule, useStore } from "../../state/store.ts";
import { Toolbar } from "../../ui/controls.tsx";
import { FunctionPicker } from "../../ui/function-picker.tsx";
import { Await, Empty } from "../../ui/states.tsx";
import { askFlow, type Flow } from "./flow.ts";

/** The function on show, if it has blocks. */
export function useFunction() {
  const id = useStore().functionId.value;
  return useModule().functions.find((candidate) => candidate.id === id && candidate.blockCount > 0);
}

export function NoBlocks() {
  const { functions } = useModule();
  if (functions.length === 0) return <Empty icon={Workflow} title="This module has no functions" />;
  return (
    <>
      <Toolbar>
        <FunctionPicker />
      </Toolbar>
      <Empty icon={Workflow} title="This function has no blocks">
        It is only declared here.
      </Empty>
    </>
  );
}

/** Draws something of the function on show, or says why there is nothing to draw. */
export function WithFlow({ children }: { children(flow: Flow): ComponentChildren }) {
  const id = useFunction()?.id;
  const flow = useQuery(async (module) => (id === undefined ? undefined : askFlow(module, id)), [id]);
  return id === undefined ? <NoBlocks /> : <Await query={flow}>{children}</Await>;
}
