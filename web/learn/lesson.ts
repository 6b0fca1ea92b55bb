// A lesson as it is read from its file. docs/teaching.md describes the file, and web/learn/format reads it.
import type { Token } from "marked";
import type { Scene } from "../state/scene.ts";

/** A way to look at a lesson's module. What it leaves out is at its default. */
export type Sight = Pick<Scene, "view" | "select" | "line" | "function" | "passes" | "rule" | "views" | "settings">;

/** A piece of Markdown, or a button that shows what the text above it is about. */
export type Part = { prose: Token } | { label: string; sight: Sight };

export interface Choice {
  text: Token[];
  isRight: boolean;
  /** Shown to a reader who picks it. */
  remark: Token[];
}

/** Something that must hold of the reader's module. */
export type Goal =
  | { kind: "errors" | "findings"; count: number }
  | { kind: "opcode"; opcode: string; count: number }
  | { kind: "output"; name: string; value: unknown };

export interface Question {
  parts: Part[];
  choices: Choice[];
  /** Typed answers, any of which is right. */
  accepted: string[];
  goals: Goal[];
  /** The module's text after the change that the question is about. */
  edited?: string;
}

export interface Lesson {
  /** Links and saved work hold this, so it must not change. */
  name: string;
  /** The whole file. */
  text: string;
  title: string;
  summary: string;
  fileName: string;
  /** The module, in GLSL or assembly. */
  source: string;
  opening: Sight;
  parts: Part[];
  question?: Question;
  answer: Part[];
}
