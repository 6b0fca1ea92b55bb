// The pieces that all tables of this view are made of.
import type { ComponentChildren } from "preact";
import type { Reflected, Reflection } from "spirv-inspector";
import type { Usage } from "../../../bindings/reflect-text.ts";
import { useStore } from "../../state/store.ts";
import { Badge, type Tone } from "../../ui/controls.tsx";
import { Link } from "../../ui/links.tsx";
import { usePaged } from "../../ui/paged.tsx";

export interface PartProps {
  reflection: Reflection;
  /** Absent for the whole module. */
  entryPoint: number | undefined;
}

interface TableProps<Item> {
  label: string;
  /** One that starts with `#` heads a column of numbers. */
  headings: string[];
  /** Gives its columns the same widths as another table's, so that they line up. */
  isEven?: boolean;
  items: Item[];
  row(item: Item): ComponentChildren;
}

export function Table<Item>({ label, headings, isEven, items, row }: TableProps<Item>) {
  const [shown, more] = usePaged(items, 60, label);
  return (
    <div class="wide-table">
      <table class={isEven ? "table even" : "table"} aria-label={label}>
        <thead>
          <tr>
            {headings.map((heading) => (
              <th key={heading} class={heading.startsWith("#") ? "number" : undefined}>
                {heading.replace("#", "")}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{shown.map(row)}</tbody>
      </table>
      {more}
    </div>
  );
}

/** A table under its title, or nothing if it has no rows. */
export function Section<Item>(props: TableProps<Item>) {
  if (props.items.length === 0) return null;
  return (
    <section>
      <h2>{props.label}</h2>
      <Table {...props} />
    </section>
  );
}

/** A click anywhere selects its instruction. For the keyboard, it holds a link that does the same. */
export function Row(props: { instruction: number; isIdle?: boolean; children: ComponentChildren }) {
  const { selection, selectInstruction } = useStore();
  return (
    <tr
      class={props.isIdle ? "selects idle" : "selects"}
      aria-current={selection.value?.instruction === props.instruction || undefined}
      onClick={() => selectInstruction(props.instruction)}
    >
      {props.children}
    </tr>
  );
}

export function InstructionLink({ instruction, children }: { instruction: number; children: ComponentChildren }) {
  const { selectInstruction } = useStore();
  return (
    <Link class="id" onFollow={() => selectInstruction(instruction)}>
      {children}
    </Link>
  );
}

export function Declared({ declared: { id, label, instruction } }: { declared: Reflected }) {
  const { selectInstruction } = useStore();
  return (
    <Link class="id" id={id} onFollow={() => selectInstruction(instruction)}>
      %{label}
    </Link>
  );
}

export const usageTones: Record<Usage, Tone> = {
  read: "teal",
  written: "amber",
  "read, written": "violet",
  unused: "neutral",
};

export const UsageBadge = ({ usage }: { usage: Usage }) => <Badge tone={usageTones[usage]}>{usage}</Badge>;

export const Notes = ({ notes }: { notes: string[] }) =>
  notes.length > 0 ? <div class="muted row-notes">{notes.join(" · ")}</div> : null;
