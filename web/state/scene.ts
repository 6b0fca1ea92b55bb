import type { Source } from "../core/protocol.ts";
import { listOf, optional, readFields, text } from "./fields.ts";
import { readScreen, type Screen } from "./screen.ts";

/** A module and how to show it: what an example, a lesson, a link and an element's attributes all are. */
export interface Scene extends Screen {
  name: string;
  source: Source;
  /** Text in the editor that may not assemble. */
  draft?: string;
  passes?: string[];
  /** The module that it is compared with. */
  counterpart?: { name: string; source: Source };
}

const sceneFields = { name: text("module"), draft: optional(text()), passes: listOf(text()) };

/** Keeps, of fields that came from outside, those that have the right type. */
export function sceneFrom(fields: unknown, source: Source): Scene {
  const screen = readScreen(fields);
  // Where there is room for one pane, a lesson starts with its text.
  const pane = screen.pane ?? (screen.lesson === undefined ? undefined : "side");
  return { ...screen, pane, ...readFields(sceneFields, fields), source };
}
