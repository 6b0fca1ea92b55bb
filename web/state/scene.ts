import type { PlacementRule } from "spirv-inspector";
import type { Source } from "../core/protocol.ts";
import type { Bookmark } from "./place.ts";

/** A module and how to show it: what an example, a lesson, a link and a saved session all are. */
export interface Scene extends Bookmark {
  name: string;
  source: Source;
  /** Text in the editor that may not assemble. */
  draft?: string;
  editing?: boolean;
  passes?: string[];
  /** How many of the passes the panes show. The default is all. */
  step?: number;
  view?: string;
  rule?: PlacementRule;
  lesson?: string;
}

const text = (value: unknown) => (typeof value === "string" ? value : undefined);
const index = (value: unknown) => (Number.isSafeInteger(value) && Number(value) >= 0 ? Number(value) : undefined);

/** Keeps, of fields that came from outside, those that have the right type. */
export function sceneFrom(fields: Record<string, unknown>, source: Source): Scene {
  return {
    name: text(fields.name) ?? "module",
    source,
    draft: text(fields.draft),
    editing: fields.editing === true,
    passes: Array.isArray(fields.passes) ? fields.passes.map(String) : undefined,
    step: index(fields.step),
    view: text(fields.view),
    rule: fields.rule === "tint" ? "tint" : "minimal",
    lesson: text(fields.lesson),
    select: text(fields.select),
    instruction: index(fields.instruction),
    function: text(fields.function),
    entryPoint: index(fields.entryPoint),
  };
}
