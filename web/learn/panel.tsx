import { ArrowLeft, ArrowRight, ChevronLeft, Eye, Pencil, RotateCcw, X } from "lucide-preact";
import { toggleLessons } from "../shell/commands.ts";
import { useStore, useWork } from "../state/store.ts";
import { Button, Spacer, Toolbar } from "../ui/controls.tsx";
import { Sentence } from "../ui/links.tsx";
import { fileName, makeEdit, openLesson, show } from "./actions.ts";
import { lessons } from "./course.ts";
import type { Lesson, Passage } from "./lesson.ts";

function Prose({ text }: { text: string }) {
  return (
    <p>
      {text.split(/(`[^`]+`|\*\*[^*]+\*\*)/).map((part, index) => {
        if (index % 2 === 0) return <Sentence key={index} text={part} />;
        return part.startsWith("`") ? (
          <code key={index} class="lesson-code">
            {part.slice(1, -1)}
          </code>
        ) : (
          <strong key={index}>{part.slice(2, -2)}</strong>
        );
      })}
    </p>
  );
}

/** Runs one of a lesson's buttons. */
function useAction() {
  const store = useStore();
  return (action: Promise<unknown>) => action.catch((error) => store.report("Could not do that", error));
}

function Passages({ passages }: { passages: Passage[] }) {
  const store = useStore();
  const run = useAction();
  return passages.map(({ text, show: sight }) => (
    <div key={text} class="lesson-passage">
      <Prose text={text} />
      {sight && <Button label={sight.label} icon={Eye} onClick={() => run(show(store, sight))} />}
    </div>
  ));
}

function Page({ lesson }: { lesson: Lesson }) {
  const store = useStore();
  const run = useAction();
  const isOpen = useWork().name === fileName(lesson);
  const at = lessons.indexOf(lesson);
  const [previous, next] = [lessons[at - 1], lessons[at + 1]];
  return (
    <div class="scroll lesson">
      <header>
        <p class="caption">
          Lesson {at + 1} of {lessons.length}
        </p>
        <h2>{lesson.title}</h2>
      </header>
      {!isOpen && <Button label="Open this lesson's module" primary onClick={() => openLesson(store, lesson)} />}
      {lesson.glsl && (
        <figure>
          <figcaption class="caption">In GLSL</figcaption>
          <pre>
            {lesson.glsl.split("\n").map((line) => (
              <span>
                {line}
                {"\n"}
              </span>
            ))}
          </pre>
        </figure>
      )}
      <Passages passages={lesson.passages} />
      <div class="lesson-question">
        <h3>Try it</h3>
        <Prose text={lesson.question} />
        <div class="lesson-buttons">
          <Button
            label="Edit it for me"
            icon={Pencil}
            disabled={!isOpen}
            onClick={() => run(makeEdit(store, lesson))}
          />
          <Button label="Start again" icon={RotateCcw} onClick={() => openLesson(store, lesson)} />
        </div>
        <details>
          <summary>Show the answer</summary>
          <Passages passages={lesson.answer} />
        </details>
      </div>
      <div class="lesson-buttons">
        {previous && <Button label="Previous lesson" icon={ArrowLeft} onClick={() => openLesson(store, previous)} />}
        <Spacer />
        {next && <Button label="Next lesson" icon={ArrowRight} primary onClick={() => openLesson(store, next)} />}
      </div>
    </div>
  );
}

function Contents() {
  const store = useStore();
  return (
    <div class="scroll lesson">
      <header>
        <h2>Learn SPIR-V</h2>
        <p class="muted">Each lesson opens a small module for you to edit, and ends with a question to try on it.</p>
      </header>
      <ol class="lesson-list">
        {lessons.map((lesson) => (
          <li key={lesson.name}>
            <button type="button" onClick={() => openLesson(store, lesson)}>
              <strong>{lesson.title}</strong>
              <span class="muted">{lesson.summary}</span>
            </button>
          </li>
        ))}
      </ol>
    </div>
  );
}

export default function Lessons() {
  const store = useStore();
  const lesson = lessons.find(({ name }) => name === store.lesson.value);
  return (
    <>
      <Toolbar>
        {lesson ? (
          <Button label="All lessons" icon={ChevronLeft} onClick={() => (store.lesson.value = "")} />
        ) : (
          <span class="caption">Lessons</span>
        )}
        <Spacer />
        <Button label="Close the lessons" icon={X} iconOnly onClick={() => toggleLessons(store)} />
      </Toolbar>
      {lesson ? <Page key={lesson.name} lesson={lesson} /> : <Contents />}
    </>
  );
}
