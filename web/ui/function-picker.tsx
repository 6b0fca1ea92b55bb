import { useMemo } from "preact/hooks";
import { useModule, useStore } from "../state/store.ts";
import { Select } from "./controls.tsx";
import { counted } from "./format.ts";

/** A menu of thousands would take a long task to build. The outline and the search reach the rest. */
const mostOptions = 300;

/** Chooses the function that per-function views show. */
export function FunctionPicker() {
  const { functionId, selectId } = useStore();
  const { functions } = useModule();
  const current = functionId.value;
  const options = useMemo(() => {
    const start = Math.max(0, functions.findIndex(({ id }) => id === current) - mostOptions / 2);
    return functions
      .slice(start, start + mostOptions)
      .map(({ id, label, blockCount }) => ({ value: id, label: `%${label} · ${counted(blockCount, "block")}` }));
  }, [functions, current]);
  return <Select label="Function" value={current} options={options} onChange={selectId} />;
}
