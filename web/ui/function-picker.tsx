import { useMemo } from "preact/hooks";
import { openSearch, prefixes } from "../state/search.ts";
import { useModule, useStore } from "../state/store.ts";
import { Select } from "./controls.tsx";
import { counted, formatNumber } from "./format.ts";

/** A menu of thousands would take a long task to build, and be no way to find one. */
const mostOptions = 300;

/** Chooses the function that per-function views show. */
export function FunctionPicker() {
  const store = useStore();
  const { functions } = useModule();
  const current = store.functionId.value;
  const options = useMemo(() => {
    const centred = functions.findIndex(({ id }) => id === current) - mostOptions / 2;
    const start = Math.max(0, Math.min(centred, functions.length - mostOptions));
    const near = functions
      .slice(start, start + mostOptions)
      .map(({ id, label, blockCount }) => ({ value: id, label: `%${label} · ${counted(blockCount, "block")}` }));
    const rest = (count: number, side: string) =>
      count > 0
        ? [{ value: 0, label: `${formatNumber(count)} ${side}: find among all ${formatNumber(functions.length)}…` }]
        : [];
    return [...rest(start, "before these"), ...near, ...rest(functions.length - start - near.length, "after these")];
  }, [functions, current]);
  const choose = (id: number) => (id === 0 ? openSearch(store, prefixes.functions) : store.selectId(id));
  // Reading the dialog draws the menu again, on the current function, if the search is given up.
  void store.dialog.value;
  return <Select label="Function" value={current} options={options} onChange={choose} />;
}
