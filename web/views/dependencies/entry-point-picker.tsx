import { useModule, useStore } from "../../state/store.ts";
import { Select } from "../../ui/controls.tsx";

/** A menu of thousands would take a long task to build. The outline reaches the rest. */
const mostOptions = 300;

export function EntryPointPicker({ orAll }: { orAll?: boolean }) {
  const { entryPoint } = useStore();
  const { entryPoints } = useModule();
  if (entryPoints.length === 0) return null;
  const start = Math.max(0, (entryPoint.value ?? 0) - mostOptions / 2);
  const options = entryPoints
    .slice(start, start + mostOptions)
    .map(({ name, model }, offset) => ({ value: start + offset, label: `${name} · ${model}` }));
  return (
    <Select<number | undefined>
      label="Entry point"
      value={entryPoint.value ?? (orAll ? undefined : 0)}
      options={orAll ? [{ value: undefined, label: "Whole module" }, ...options] : options}
      onChange={(index) => (entryPoint.value = index)}
    />
  );
}
