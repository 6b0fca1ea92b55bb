// The built-in lessons, read by the page's own reader.
import { readdirSync, readFileSync } from "node:fs";
import { importFromPage } from "./source.js";

const page = await importFromPage("learn/format/read.ts", "learn/syllabus.ts");
const inWeb = (path) => new URL(`../../web/${path}`, import.meta.url);

export const lessonFiles = readdirSync(inWeb("learn/lessons"));

export const readLesson = (text, name = "own") => page.readLesson(name, text, readdirSync(inWeb("views")));

export const lessons = page.courseOrder.map((name) =>
  readLesson(readFileSync(inWeb(`learn/lessons/${name}.lesson.md`), "utf8"), name),
);

/** The words of some parts, on one line. */
export const proseOf = (parts) =>
  parts
    .flatMap(({ prose }) => (prose?.type === "paragraph" ? prose.text : []))
    .join(" ")
    .replace(/\s+/g, " ");

export const buttonsOf = ({ parts, question, answer }) =>
  [...parts, ...(question?.parts ?? []), ...answer].filter(({ label }) => label);

export const exampleLesson = readFileSync(new URL("../../docs/examples/select.lesson.md", import.meta.url), "utf8");
