import { ArrowLeft, ArrowRight, ChevronLeft, Download, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { readFields } from "../state/fields.ts";
import type { OpenModule } from "../state/open-module.ts";
import { useDeclared, useStore, useWork } from "../state/store.ts";
import { Button, Spacer, Toolbar } from "../ui/controls.tsx";
import { download } from "../ui/download.ts";
import { openLesson } from "./actions.ts";
import { lessons, readOwnLesson } from "./course.ts";
import type { Lesson } from "./lesson.ts";
import { Parts } from "./parts.tsx";
import { Exercise } from "./question.tsx";
import { ownLessonName, ownLessonSetting, readingState } from "./state.ts";
import { toggleLessons } from "./toggle.ts";

const ownTextOf = ({ screen }: OpenModule) =>
  readFields(ownLessonSetting.fields, screen.settings?.[ownLessonSetting.name]).text;

/** A link that was made by other means than this page may hold a text that is no lesson. */
function readIfSound(text: string | undefined): Lesson | undefined {
  try {
    return text === undefined ? undefined : readOwnLesson(text);
  } catch {
    return undefined;
  }
}

function KeptScroll({ lesson, children }: { lesson: Lesson; children: ComponentChildren }) {
  const [{ scrolled }, set] = useDeclared(readingState, lesson.name);
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => scroller.current?.scrollTo({ top: scrolled * scroller.current.scrollHeight }), []);
  return (
    <div
      ref={scroller}
      class="scroll lesson"
      onScroll={({ currentTarget: { scrollTop, scrollHeight } }) => set({ scrolled: scrollTop / scrollHeight })}
    >
      {children}
    </div>
  );
}

function Page({ lesson }: { lesson: Lesson }) {
  const store = useStore();
  const at = lessons.indexOf(lesson);
  const [previous, next] = at < 0 ? [] : [lessons[at - 1], lessons[at + 1]];
  return (
    <KeptScroll lesson={lesson}>
      <header>
        <p class="caption">{at < 0 ? "A lesson from a file" : `Lesson ${at + 1} of ${lessons.length}`}</p>
        <h2>{lesson.title}</h2>
      </header>
      <Parts lesson={lesson} parts={lesson.parts} about={lesson.source} />
      <Exercise lesson={lesson} />
      <div class="lesson-buttons">
        {previous && <Button label="Previous lesson" icon={ArrowLeft} onClick={() => openLesson(store, previous)} />}
        <Spacer />
        {next && <Button label="Next lesson" icon={ArrowRight} primary onClick={() => openLesson(store, next)} />}
      </div>
    </KeptScroll>
  );
}

function List({ listed }: { listed: Lesson[] }) {
  const store = useStore();
  return (
    <ol class="lesson-list">
      {listed.map((lesson) => (
        <li key={lesson.text}>
          <button type="button" onClick={() => openLesson(store, lesson)}>
            <strong>{lesson.title}</strong>
            <span class="muted">{lesson.summary}</span>
          </button>
        </li>
      ))}
    </ol>
  );
}

function Contents() {
  const texts = [...new Set(useStore().modules.value.map(ownTextOf))];
  const own = useMemo(() => texts.flatMap((text) => readIfSound(text) ?? []), [texts.join()]);
  return (
    <div class="scroll lesson">
      <header>
        <h2>Learn SPIR-V</h2>
        <p class="muted">Each lesson opens a small module for you to edit, and ends with a question to try on it.</p>
      </header>
      <List listed={lessons} />
      <h3>Your own lessons</h3>
      {own.length > 0 && <List listed={own} />}
      <p class="muted">A lesson is a text file. Download any of these from its page, change it, and drop it here.</p>
    </div>
  );
}

export default function Lessons() {
  const store = useStore();
  const { id } = useWork();
  const [{ text }] = useDeclared(ownLessonSetting);
  const own = useMemo(() => readIfSound(text), [text]);
  const lesson = store.lesson.value === ownLessonName ? own : lessons.find(({ name }) => name === store.lesson.value);
  const save = ({ fileName, text }: Lesson) => download(`${fileName.replace(/^lesson-|\..*/g, "")}.lesson.md`, text);
  return (
    <>
      <Toolbar>
        {lesson ? (
          <Button label="All lessons" icon={ChevronLeft} onClick={() => (store.lesson.value = "")} />
        ) : (
          <span class="caption">Lessons</span>
        )}
        <Spacer />
        {lesson && <Button label="Download this lesson" icon={Download} iconOnly onClick={() => save(lesson)} />}
        <Button label="Close the lessons" icon={X} iconOnly onClick={() => toggleLessons(store)} />
      </Toolbar>
      {lesson ? <Page key={`${id} ${lesson.name}`} lesson={lesson} /> : <Contents />}
    </>
  );
}
