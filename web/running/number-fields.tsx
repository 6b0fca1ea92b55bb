interface Props {
  label: string;
  /** What each field is, such as x and y. */
  axes?: string[];
  values: (number | undefined)[];
  least?: number;
  /** Shown while a field is empty. */
  placeholder?: string;
  /** A field that the user emptied is undefined. */
  onChange(values: (number | undefined)[]): void;
}

/** A row of whole numbers, each of which takes effect on Enter or when it is left. */
export function NumberFields({ label, axes = [""], values, least = 0, placeholder, onChange }: Props) {
  return (
    <span class="run-numbers">
      {axes.map((axis, index) => (
        <input
          key={axis}
          // Unlike `value`, this leaves what is being typed alone when the page is drawn again.
          ref={(field) => {
            const text = String(values[index] ?? "");
            if (field && field.dataset.shown !== text) field.value = field.dataset.shown = text;
          }}
          class="run-field"
          type="number"
          min={least}
          placeholder={placeholder}
          aria-label={`${label} ${axis}`.trim()}
          title={`${label} ${axis}`.trim()}
          onChange={({ currentTarget: field }) => {
            const value = field.value === "" ? undefined : field.valueAsNumber;
            if (field.reportValidity()) onChange(axes.map((_, at) => (at === index ? value : values[at])));
          }}
        />
      ))}
    </span>
  );
}
