import { useModule, useStore } from "../../state/store.ts";
import { Select } from "../../ui/controls.tsx";
import { optionsAround } from "../../ui/options-around.ts";

export function EntryPointPicker({ orAll }: { orAll?: boolean }) {
  const { entryPoint } = useStore();
  const { entryPoints } = useModule();
  if (entryPoints.length === 0) return null;
  const options = optionsAround(entryPoints, entryPoint.value ?? 0, ({ name, model }, value) => ({
    value,
    label: `${name} · ${model}`,
  }));
  return (
    <Select<number | undefined>
      label="Entry point"
      value={entryPoint.value ?? (orAll ? undefined : 0)}
      options={orAll ? [{ value: undefined, label: "Whole module" }, ...options] : options}
      onChange={(index) => (entryPoint.value = index)}
    />
  );
}
