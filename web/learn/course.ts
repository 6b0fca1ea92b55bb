// The built-in lessons, which are files of the same format as a teacher's own.
import { views } from "../views/views.ts";
import { readLesson } from "./format/read.ts";
import type { Lesson } from "./lesson.ts";
import { ownLessonName } from "./state.ts";
import { courseOrder } from "./syllabus.ts";

const files = import.meta.glob<string>("./lessons/*.lesson.md", { eager: true, query: "?raw", import: "default" });
const viewNames = ["listing", ...views.map(({ name }) => name)];

export const lessons: Lesson[] = courseOrder.map((name) =>
  readLesson(name, files[`./lessons/${name}.lesson.md`] ?? "", viewNames),
);

export const readOwnLesson = (text: string) => readLesson(ownLessonName, text, viewNames);
