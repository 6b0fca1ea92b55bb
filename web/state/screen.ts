// The one description of what is on screen. Switching modules, a reload, a link, a lesson and the element all set a
// `Screen`; Back and Forward set the part of it that is a `Stop`.
import { type Signal, signal } from "@preact/signals";
import { statesField } from "./declared.ts";
import { type Fields, flag, oneOf, optional, readFields, text, type ValuesOf, whole } from "./fields.ts";
import { bookmarkFields } from "./place.ts";

export const stopFields = {
  ...bookmarkFields,
  /** How many of the passes the panes show. The default is all. */
  step: optional(whole()),
  /** The name of a folder of web/views, or `listing` or `outline`. */
  view: optional(text()),
  /** Which pane is on show, where there is room for only one. */
  pane: optional(oneOf(["side", "listing", "view"])),
  views: statesField,
};

/** Each is a signal of the store. */
const choiceFields = {
  /** Whether the editor takes the listing's place. */
  editing: flag(),
  /** While this is set, the lesson panel takes the outline's place. The empty string is the list of lessons. */
  lesson: optional(text()),
  listingMode: oneOf(["friendly", "raw", "inline"]),
  rule: oneOf(["minimal", "tint"]),
  /** Absent to let the width decide. */
  outlineOpen: optional(flag()),
  listingOpen: flag(true),
};

export const screenFields = { ...stopFields, ...choiceFields, settings: statesField };

export type Stop = Partial<ValuesOf<typeof stopFields>>;
export type Screen = Partial<ValuesOf<typeof screenFields>>;
type Choices = ValuesOf<typeof choiceFields>;

export const readScreen = (from: unknown): Screen => readFields(screenFields as Fields<Screen>, from);

/** The parts of a screen that are not its stop. */
export const choicesOf = (screen: Screen): Screen => ({
  ...readFields(choiceFields, screen),
  settings: screen.settings,
});

export function createChoices() {
  const entries = Object.entries(choiceFields).map(([name, { initial }]) => [name, signal<unknown>(initial)] as const);
  return {
    signals: Object.fromEntries(entries) as { [Name in keyof Choices]: Signal<Choices[Name]> },
    read: () => Object.fromEntries(entries.map(([name, { value }]) => [name, value])) as Choices,
    write(screen: Screen) {
      const values: Record<string, unknown> = readFields(choiceFields, screen);
      for (const [name, chosen] of entries) chosen.value = values[name];
    },
  };
}
