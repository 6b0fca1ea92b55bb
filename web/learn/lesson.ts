import type { Mode } from "../views/blocks/modes.ts";
import type { Algorithm } from "../views/steps/algorithms.tsx";

/** A way to look at a lesson's module. */
export interface Sight {
  view: string;
  /** The label of the id to select. */
  select?: string;
  mode?: Mode;
  algorithm?: Algorithm;
  pass?: string;
}

/** In all of a lesson's prose, `code` and **terms** are marked so, and each %label is a link. */
export interface Passage {
  text: string;
  /** A button that shows what the passage is about. */
  show?: Sight & { label: string };
}

export interface Lesson {
  /** Links and saved sessions hold this, so it must not change. */
  name: string;
  title: string;
  summary: string;
  /** A valid module, in assembly. */
  source: string;
  glsl?: string;
  opening: Sight;
  passages: Passage[];
  question: string;
  /** The change that the question asks for, as replacements of text that occurs once. */
  edit: [from: string, to: string][];
  answer: Passage[];
}

export const editedSource = ({ source, edit }: Lesson) =>
  edit.reduce((text, [from, to]) => text.replace(from, () => to), source);
