// Describes plain data that may come from a link, from storage or from an attribute, and so cannot be trusted.

export interface Field<Value> {
  /** Stands in for a value that is absent or not accepted. */
  initial: Value;
  accepts(value: unknown): boolean;
}

export type Fields<Values> = { [Name in keyof Values]: Field<Values[Name]> };

export type ValuesOf<Described> = {
  [Name in keyof Described]: Described[Name] extends Field<infer Value> ? Value : never;
};

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const flag = (initial = false): Field<boolean> => ({ initial, accepts: (value) => typeof value === "boolean" });

export const text = (initial = ""): Field<string> => ({ initial, accepts: (value) => typeof value === "string" });

/** A whole number from 0 up: a count, an index or an id. */
export const whole = (initial = 0): Field<number> => ({
  initial,
  accepts: (value) => Number.isSafeInteger(value) && Number(value) >= 0,
});

export const decimal = (initial = 0): Field<number> => ({ initial, accepts: Number.isFinite });

/** The first choice is the default, unless another is given. */
export const oneOf = <const Value>(choices: readonly Value[], initial = choices[0] as Value): Field<Value> => ({
  initial,
  accepts: (value) => choices.includes(value as Value),
});

/** Absent by default. */
export const optional = <Value>({ accepts }: Field<Value>): Field<Value | undefined> => ({
  initial: undefined,
  accepts: (value) => value === undefined || accepts(value),
});

export const listOf = <Item>(item: Field<Item>, initial: Item[] = []): Field<Item[]> => ({
  initial,
  accepts: (value) => Array.isArray(value) && value.every(item.accepts),
});

/** An object whose keys are not known beforehand. */
export const tableOf = <Item>(item: Field<Item>): Field<Record<string, Item>> => ({
  initial: {},
  accepts: (value) => isRecord(value) && Object.values(value).every(item.accepts),
});

/** An object that is accepted only if all of its fields are. */
export const shape = <Values>(fields: Fields<Values>): Field<Values> => ({
  initial: readFields(fields, {}),
  accepts: (value) =>
    isRecord(value) && Object.entries<Field<unknown>>(fields).every(([name, field]) => field.accepts(value[name])),
});

/** Takes each field that is acceptable, and the default for each that is not. */
export function readFields<Values>(fields: Fields<Values>, from: unknown): Values {
  const given = isRecord(from) ? from : {};
  const read = ([name, { accepts, initial }]: [string, Field<unknown>]) => [
    name,
    accepts(given[name]) ? given[name] : initial,
  ];
  return Object.fromEntries(Object.entries<Field<unknown>>(fields).map(read));
}
