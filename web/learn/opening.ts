// The ways into a lesson from outside its panel. The lessons and their reader are fetched only when one is opened.
import { lessonText } from "../../bindings/lesson-file.ts";
import type { LessonReader } from "../state/opening.ts";
import type { Scene } from "../state/scene.ts";
import { openingScene } from "./scene.ts";

export const sceneOfLessonFile: LessonReader = async (name, source) => {
  const text = lessonText(name, source);
  return text === undefined ? undefined : openingScene((await import("./course.ts")).readOwnLesson(text));
};

export async function sceneOfBuiltInLesson(wanted: string): Promise<Scene> {
  const { lessons } = await import("./course.ts");
  const lesson = lessons.find(({ name }) => name === wanted);
  if (!lesson) throw new Error(`The built-in lessons are: ${lessons.map(({ name }) => name).join(", ")}.`);
  return openingScene(lesson);
}
