// A view declares its state once, here. The state is then kept for each module, and goes wherever the description of
// the screen goes: through a change of view, a reload, a link, Back and Forward, a lesson and the element's `state`.
import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { type Field, type Fields, isRecord, readFields, tableOf } from "./fields.ts";

/** Values by the name of their declaration. They are checked when read, since a view's code loads on demand. */
export type States = Record<string, Record<string, unknown>>;

export const statesField: Field<States> = tableOf({ initial: {}, accepts: isRecord });

/** What a state is about, such as a function. The state is at its defaults for any other subject. */
export type Subject = string | number;

export interface Declared<Values> {
  /** Links and saved work hold this and the names of the fields, so they must not change. */
  name: string;
  fields: Fields<Values>;
  kept: "views" | "settings";
}

/** State that is part of the user's place: a mode, a filter, folds, a step. Back and Forward restore it. */
export const declareViewState = <Values>(name: string, fields: Fields<Values>): Declared<Values> => ({
  name,
  fields,
  kept: "views",
});

/** A choice about a module that holds wherever the user goes in it. Back and Forward leave it alone. */
export const declareModuleSetting = <Values>(name: string, fields: Fields<Values>): Declared<Values> => ({
  name,
  fields,
  kept: "settings",
});

const subjectKey = "@";

/** Joins states field by field. Later ones win. */
export function mergeStates(...all: (States | undefined)[]): States {
  const merged = new Map<string, States[string]>();
  for (const [name, values] of all.flatMap((states) => Object.entries(states ?? {}))) {
    merged.set(name, { ...merged.get(name), ...values });
  }
  return Object.fromEntries(merged);
}

/** The declared state of the module on show. */
export function createDeclaredStates() {
  const states = { views: signal<States>({}), settings: signal<States>({}) };
  const readers = new Map<object, ReadonlySignal<{ subject: unknown; values: unknown; defaults: unknown }>>();

  /** Wakes only those who read this declaration, and gives them the same object until it changes. */
  function readerOf<Values>({ name, fields, kept }: Declared<Values>) {
    const stored = computed(() => states[kept].value[name]);
    const defaults = readFields(fields, {});
    return computed(() => ({
      subject: stored.value?.[subjectKey],
      values: readFields(fields, stored.value),
      defaults,
    }));
  }

  function stateOf<Values>(declared: Declared<Values>, about?: Subject): Values {
    const reader = readers.get(declared) ?? readerOf(declared);
    readers.set(declared, reader);
    const { subject, values, defaults } = reader.value;
    return (subject === undefined || about === undefined || subject === about ? values : defaults) as Values;
  }

  function setState<Values>(declared: Declared<Values>, change: Partial<Values>, about?: Subject): void {
    const { name, fields, kept } = declared;
    const { [name]: old, ...others } = states[kept].peek();
    const subject = about ?? old?.[subjectKey];
    const base = (old?.[subjectKey] ?? subject) === subject ? old : undefined;
    const values = readFields(fields, { ...base, ...change });
    const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);
    const chosen = (Object.keys(fields) as (keyof Values)[]).filter((key) => !same(values[key], fields[key].initial));
    const next = chosen.length
      ? { ...Object.fromEntries(chosen.map((key) => [key, values[key]])), [subjectKey]: subject }
      : undefined;
    if (!same(next, old)) states[kept].value = next ? { ...others, [name]: next } : others;
  }

  return { states, stateOf, setState };
}
