import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

export function Toolbar({ children }: { children: ComponentChildren }) {
  return <div class="toolbar">{children}</div>;
}

/** Pushes what follows it to the far end of a bar. */
export function Spacer() {
  return <span class="spacer" />;
}

interface ButtonProps {
  label: string;
  onClick(): void;
  icon?: LucideIcon;
  /** Shows the icon alone; the label becomes its name and tooltip. */
  iconOnly?: boolean;
  title?: string;
  primary?: boolean;
  pressed?: boolean;
  disabled?: boolean;
}

export function Button({ label, onClick, icon: Icon, iconOnly, title, primary, pressed, disabled }: ButtonProps) {
  return (
    <button
      type="button"
      class={`button${iconOnly ? " icon-only" : ""}${primary ? " primary" : ""}`}
      aria-label={iconOnly ? label : undefined}
      title={title ?? (iconOnly ? label : undefined)}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={() => onClick()}
    >
      {Icon && <Icon aria-hidden="true" />}
      {!iconOnly && <span>{label}</span>}
    </button>
  );
}

interface ChoiceProps<Value> {
  label: string;
  value: Value | undefined;
  options: readonly { value: Value; label: string; title?: string }[];
  onChange(value: Value): void;
}

/** One of a few, all on show. */
export function Segmented<Value>({ label, value, options, onChange }: ChoiceProps<Value>) {
  const name = useId();
  return (
    <div class="segmented" role="radiogroup" aria-label={label}>
      {options.map((option) => (
        <label key={option.label} title={option.title}>
          <input type="radio" name={name} checked={option.value === value} onChange={() => onChange(option.value)} />
          {option.label}
        </label>
      ))}
    </div>
  );
}

/** One of many. */
export function Select<Value>({ label, value, options, onChange }: ChoiceProps<Value>) {
  const choose = (index: number) => options[index] && onChange(options[index].value);
  return (
    <select
      class="select"
      aria-label={label}
      title={label}
      value={options.findIndex((option) => option.value === value)}
      onChange={(event) => choose(event.currentTarget.selectedIndex)}
    >
      {options.map((option, index) => (
        <option key={index} value={index}>
          {option.label}
        </option>
      ))}
    </select>
  );
}

export function Checkbox(props: { label: string; checked: boolean; onChange(checked: boolean): void }) {
  return (
    <label class="checkbox">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

export function Filter(props: { label: string; value: string; onChange(value: string): void }) {
  return (
    <input
      type="search"
      class="filter"
      aria-label={props.label}
      placeholder={props.label}
      spellcheck={false}
      value={props.value}
      onInput={(event) => props.onChange(event.currentTarget.value)}
    />
  );
}

export type Tone = "neutral" | "accent" | "red" | "amber" | "green" | "teal" | "violet";

export function Badge({ tone = "neutral", children }: { tone?: Tone; children: ComponentChildren }) {
  return <span class={`badge tone-${tone}`}>{children}</span>;
}
