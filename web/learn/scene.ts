import { mergeStates } from "../state/declared.ts";
import type { Scene } from "../state/scene.ts";
import type { Lesson, Sight } from "./lesson.ts";
import { ownLessonName, ownLessonSetting } from "./state.ts";

/** The whole screen that a sight describes. The settings that a lesson starts with hold throughout it. */
export const sceneOf = ({ name, text, fileName, source, opening }: Lesson, sight: Sight): Scene => ({
  name: fileName,
  source,
  lesson: name,
  editing: true,
  listingOpen: true,
  rule: "minimal",
  passes: [],
  view: opening.view,
  ...sight,
  settings: mergeStates(
    opening.settings,
    sight.settings,
    name === ownLessonName ? { [ownLessonSetting.name]: { text } } : {},
  ),
});

/** Where there is room for one pane, a lesson starts with its text. */
export const openingScene = (lesson: Lesson): Scene => ({ ...sceneOf(lesson, lesson.opening), pane: "side" });
