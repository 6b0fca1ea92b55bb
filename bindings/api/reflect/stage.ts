// What the checks of `linkStages` share: the stages under test, and how a problem is put.
import type { ModuleInterface, Reflected, ReflectedEntryPoint } from "./types.ts";

export interface LinkPlace {
  /** An index into the stages that were given. */
  stage: number;
  instruction: number;
}

export interface LinkProblem {
  severity: "error" | "warning";
  code: string;
  message: string;
  /** The declarations that it is about, the one at fault first. */
  places: LinkPlace[];
}

export interface Stage {
  /** As in `LinkPlace`. */
  given: number;
  reflection: ModuleInterface;
  entryPoint: ReflectedEntryPoint;
  /** Of the entry point within its module. */
  index: number;
  /** For a sentence: "the Vertex stage". */
  title: string;
}

export type Report = (
  severity: LinkProblem["severity"],
  code: string,
  message: string,
  ...places: [Stage, { instruction: number }][]
) => void;

export const nameOf = ({ name, label }: Pick<Reflected, "name" | "label">) => name ?? `%${label}`;
