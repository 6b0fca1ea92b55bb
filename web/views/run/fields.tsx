// The controls of the form. Each is given what the user set, if anything, and the default.
import type { ComponentChildren } from "preact";
import type { RunType } from "spirv-inspector";
import { NumberFields } from "../../running/number-fields.tsx";
import { isRecord } from "../../state/fields.ts";
import { Select } from "../../ui/controls.tsx";
import { parseValue, typedText } from "./typed-values.ts";

export interface FieldProps {
  label: string;
  given: unknown;
  fallback: unknown;
  /** Undefined goes back to the default. */
  set(value: unknown): void;
}

export function FormRow({ name, detail, children }: { name: string; detail?: string; children: ComponentChildren }) {
  return (
    <div class="run-row">
      <span class="truncate" title={`${name} ${detail ?? ""}`.trim()}>
        {name} <span class="muted">{detail}</span>
      </span>
      <span class="run-controls">{children}</span>
    </div>
  );
}

export function TextField({
  label,
  given,
  fallback,
  set,
  isList,
  placeholder,
}: FieldProps & { isList?: boolean; placeholder?: string }) {
  const text = typedText(given ?? fallback);
  return (
    <input
      // Unlike `value`, this leaves what is being typed alone when the page is drawn again.
      ref={(field) => {
        if (field && field.dataset.shown !== text) field.value = field.dataset.shown = text;
      }}
      class="run-field mono"
      type="text"
      aria-label={label}
      placeholder={placeholder ?? typedText(fallback)}
      spellcheck={false}
      onChange={(event) => set(parseValue(event.currentTarget.value, isList))}
    />
  );
}

export function ChoiceField({ label, given, fallback, set, choices }: FieldProps & { choices: (string | number)[] }) {
  const options = choices.map((value) => ({ value, label: String(value) }));
  return (
    <Select
      label={label}
      value={given ?? fallback}
      options={options}
      onChange={(value) => set(value === fallback ? undefined : value)}
    />
  );
}

export function CountField({ label, given, fallback, set, least = 1 }: FieldProps & { least?: number }) {
  const value = given ?? fallback;
  return (
    <NumberFields
      label={label}
      least={least}
      values={[typeof value === "number" ? value : undefined]}
      placeholder={String(fallback ?? "none")}
      onChange={([count]) => set(count)}
    />
  );
}

const patterns = [
  { value: "ramp", label: "0, 1, 2…" },
  { value: "zeros", label: "Zeros" },
  { value: "ones", label: "Ones" },
  { value: "random", label: "Random" },
  { value: "each", label: "Each is" },
  { value: "list", label: "A list" },
];

function zeroOf(type: RunType): unknown {
  if (type.kind === "struct")
    return Object.fromEntries(
      type.members
        .slice(0, 16)
        .map((member) => [
          member.name,
          "width" in member.type || member.type.kind === "vector" ? zeroOf(member.type) : 0,
        ]),
    );
  return type.kind === "vector" ? new Array(Math.min(type.count, 16)).fill(0) : 0;
}

/** A pattern, one value for every element, or a list; and the length, if the type leaves that open. */
export function ArrayField({
  label,
  given,
  fallback,
  set,
  type,
}: FieldProps & { type: Extract<RunType, { element: unknown }> }) {
  const partsOf = (value: unknown) =>
    isRecord(value) ? value : value === undefined || Array.isArray(value) ? {} : { fill: value };
  const value = given ?? fallback;
  const own = partsOf(given);
  const { fill = "zeros", length } = { ...partsOf(fallback), ...own };
  const way = Array.isArray(value)
    ? "list"
    : (patterns.slice(0, 4).find((pattern) => pattern.value === fill)?.value ?? "each");
  const choose = (chosen: string) =>
    set(
      chosen === "list" ? [zeroOf(type.element)] : { ...own, fill: chosen === "each" ? zeroOf(type.element) : chosen },
    );
  return (
    <>
      <Select label={`${label}: filled with`} value={way} options={patterns} onChange={choose} />
      {way === "list" && <TextField label={label} given={value} fallback={undefined} set={set} isList />}
      {way === "each" && (
        <TextField
          label={label}
          given={fill}
          fallback={undefined}
          set={(each) => set(each === undefined ? undefined : { ...own, fill: each })}
        />
      )}
      {way !== "list" && type.count === 0 && (
        <>
          <span class="muted">×</span>
          <CountField
            label={`${label}: length`}
            least={0}
            given={length}
            fallback={partsOf(fallback).length}
            set={(count) => set(count === undefined ? { fill } : { ...own, length: count })}
          />
        </>
      )}
    </>
  );
}
