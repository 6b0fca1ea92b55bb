// What the user can choose about the translation. Only the choices that matter to this module are offered.
import { RotateCcw } from "lucide-preact";
import type { Wgsl, WgslConstant } from "spirv-inspector";
import { useDeclared } from "../../state/store.ts";
import { Button, Checkbox, Select } from "../../ui/controls.tsx";
import { IdLink } from "../../ui/links.tsx";
import { usePaged } from "../../ui/paged.tsx";
import { wgslSetting } from "./state.ts";

const featuresOf = ({ features, hostNotes }: Wgsl) =>
  hostNotes.some(({ code }) => code === "f16-widened") ? ["shader-f16", ...features] : features;

export const hasOptions = (wgsl: Wgsl) =>
  featuresOf(wgsl).length + wgsl.specializationConstants.length + wgsl.openFormats.length > 0;

function withEntry<Value>(table: Record<string, Value>, key: number, value: Value | undefined) {
  const { [key]: _, ...others } = table;
  return value === undefined ? others : { ...others, [key]: value };
}

function ConstantField({ constant }: { constant: WgslConstant }) {
  const [{ specialization }, set] = useDeclared(wgslSetting);
  const { specId, type, value } = constant;
  const given = specialization[specId];
  const label = `Constant ${specId}`;
  const fix = (chosen: number | undefined) => set({ specialization: withEntry(specialization, specId, chosen) });
  if (type === "bool") {
    const options = [
      { label: "not fixed", value: undefined },
      { label: "false", value: 0 },
      { label: "true", value: 1 },
    ];
    return <Select label={label} value={given} options={options} onChange={fix} />;
  }
  const isFloat = type.startsWith("f");
  const least = type === "i32" ? -(2 ** 31) : 0;
  const shown = isFloat ? Number(Number(value).toPrecision(7)) : value;
  return (
    <input
      type="number"
      class="filter"
      aria-label={label}
      placeholder={given === undefined ? `default ${shown}` : "default"}
      defaultValue={given}
      {...(isFloat ? { step: "any" } : { min: least, max: least + 2 ** 32 - 1 })}
      onChange={({ currentTarget: field }) => {
        if (field.reportValidity()) fix(field.value === "" ? undefined : field.valueAsNumber);
      }}
    />
  );
}

export function Options({ wgsl }: { wgsl: Wgsl }) {
  const [{ features, imageFormats }, set] = useDeclared(wgslSetting);
  const [constants, more] = usePaged(wgsl.specializationConstants, 30, "constants");
  const offered = featuresOf(wgsl);
  return (
    <div class="code-notes code-options">
      {offered.length > 0 && (
        <fieldset>
          <legend>Features of the device</legend>
          {offered.map((name) => (
            <Checkbox
              key={name}
              label={name}
              checked={features.includes(name)}
              onChange={(has) => set({ features: has ? [...features, name] : features.filter((it) => it !== name) })}
            />
          ))}
        </fieldset>
      )}
      {wgsl.openFormats.length > 0 && (
        <fieldset>
          <legend>Formats of storage images</legend>
          {wgsl.openFormats.map(({ id, formats }) => (
            <p key={id}>
              <IdLink id={id} />
              <Select
                label={`Format of image ${id}`}
                value={imageFormats[id]}
                options={[undefined, ...formats].map((value) => ({ label: value ?? "not given", value }))}
                onChange={(format) => set({ imageFormats: withEntry(imageFormats, id, format) })}
              />
            </p>
          ))}
        </fieldset>
      )}
      {constants.length > 0 && (
        <fieldset>
          <legend>Specialization constants to fix</legend>
          {constants.map((constant) => (
            <p key={constant.id}>
              <span>
                <IdLink id={constant.id} /> <span class="muted">SpecId {constant.specId}</span>
              </span>
              <ConstantField constant={constant} />
            </p>
          ))}
          {more}
        </fieldset>
      )}
    </div>
  );
}

/** Options outlive the text that they were chosen for, which an edit or a pass may change. */
export function UnsuitableOptions({ message }: { message: string }) {
  const [, set] = useDeclared(wgslSetting);
  return (
    <div class="code-notes code-unsuitable" role="alert">
      <p>The options are not applied. {message}</p>
      <Button label="Clear them" icon={RotateCcw} onClick={() => set({ specialization: {}, imageFormats: {} })} />
    </div>
  );
}
