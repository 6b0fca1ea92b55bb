import { declareModuleSetting } from "../state/declared.ts";
import { decimal, flag, listOf, optional, text, whole } from "../state/fields.ts";

/** The reader's place in a lesson, and their answer. */
export const readingState = declareModuleSetting("reading", {
  /** How far down it is scrolled, as a share of its height, which depends on the window. */
  scrolled: decimal(),
  /** Whether the lesson's own answer is unfolded. */
  answered: flag(),
  picked: listOf(whole()),
  typed: text(),
  checked: flag(),
});

/** What the screen's `lesson` is for one that is not built in. */
export const ownLessonName = "own";

/** Such a lesson's file is kept with its module, and so is saved and shared with it. */
export const ownLessonSetting = declareModuleSetting("own-lesson", { text: optional(text()) });
