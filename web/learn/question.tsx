// A lesson's question: the reader's answer, the page's verdict on it, and the lesson's own answer.
import { CircleCheck, CircleX, Pencil, RotateCcw } from "lucide-preact";
import { useId } from "preact/hooks";
import { messageOf } from "../state/notices.ts";
import { useAsync } from "../state/query.ts";
import { useDeclared, useStore, useWork } from "../state/store.ts";
import { Button } from "../ui/controls.tsx";
import { Sentence } from "../ui/links.tsx";
import { makeEdit, startAgain } from "./actions.ts";
import type { Lesson, Question } from "./lesson.ts";
import { faultsOf, isRight } from "./marking.ts";
import { Parts } from "./parts.tsx";
import { Prose } from "./prose.tsx";
import { readingState } from "./state.ts";

interface Props {
  lesson: Lesson;
  question: Question;
}

/** It follows the reader's edits to the module. */
function Verdict({ lesson, question }: Props) {
  const { core, draftFailure } = useStore();
  const { original } = useWork();
  const [{ picked, typed }] = useDeclared(readingState, lesson.name);
  const { goals, choices } = question;
  const isUnfinished = goals.length > 0 && draftFailure.value !== undefined;
  const { value, pending, error } = useAsync(
    async () =>
      isUnfinished ? ["The text in the editor has an error."] : faultsOf(core, original, goals, lesson.opening),
    [original, isUnfinished, lesson],
  );
  if (pending) return <p class="callout tone-neutral">Checking…</p>;
  const faults = error === undefined ? (value ?? []) : [messageOf(error)];
  const isGood = faults.length === 0 && isRight(question, picked, typed);
  const Icon = isGood ? CircleCheck : CircleX;
  return (
    <div class={`callout tone-${isGood ? "green" : "red"}`} data-testid="verdict">
      <Icon aria-hidden="true" />
      <div>
        <strong>{isGood ? "Right." : "Not yet."}</strong>
        <Prose tokens={picked.flatMap((index) => choices[index]?.remark ?? [])} />
        {faults.map((fault) => (
          <p key={fault}>
            <Sentence text={fault} />
          </p>
        ))}
      </div>
    </div>
  );
}

function Reply({ lesson, question }: Props) {
  const store = useStore();
  const group = useId();
  const [{ picked, typed, checked }, set] = useDeclared(readingState, lesson.name);
  const { choices, accepted, goals, edited } = question;
  const takesSeveral = choices.filter((choice) => choice.isRight).length > 1;
  const isBlank = (choices.length > 0 && picked.length === 0) || (accepted.length > 0 && typed.trim() === "");

  function pick(index: number, isOn: boolean) {
    const others = takesSeveral ? picked.filter((other) => other !== index) : [];
    set({ picked: isOn ? [...others, index] : others, checked: false });
  }
  async function check() {
    await store.assembleDraft();
    set({ checked: true });
  }

  return (
    <>
      {choices.length > 0 && (
        <fieldset class="lesson-choices" aria-label="Your answer">
          {choices.map(({ text }, index) => (
            <label key={index}>
              <input
                type={takesSeveral ? "checkbox" : "radio"}
                name={group}
                checked={picked.includes(index)}
                onChange={(event) => pick(index, event.currentTarget.checked)}
              />
              <span>
                <Prose tokens={text} hasLinks={false} />
              </span>
            </label>
          ))}
        </fieldset>
      )}
      {accepted.length > 0 && (
        <input
          class="filter"
          aria-label="Your answer"
          placeholder="Your answer"
          value={typed}
          onInput={(event) => set({ typed: event.currentTarget.value, checked: false })}
          onKeyDown={({ key }) => key === "Enter" && !isBlank && check()}
        />
      )}
      <div class="lesson-buttons">
        {choices.length + accepted.length + goals.length > 0 && (
          <Button label={goals.length > 0 ? "Check my module" : "Check"} primary disabled={isBlank} onClick={check} />
        )}
        {edited !== undefined && (
          <Button label="Edit it for me" icon={Pencil} onClick={() => makeEdit(store, lesson, edited)} />
        )}
        <Button label="Start again" icon={RotateCcw} onClick={() => startAgain(store, lesson)} />
      </div>
      <div role="status">{checked && <Verdict lesson={lesson} question={question} />}</div>
    </>
  );
}

export function Exercise({ lesson }: { lesson: Lesson }) {
  const [{ answered }, set] = useDeclared(readingState, lesson.name);
  const { question, answer, source } = lesson;
  if (!question && answer.length === 0) return null;
  return (
    <div class="lesson-question">
      <h3>Try it</h3>
      {question && <Parts lesson={lesson} parts={question.parts} />}
      {question && <Reply lesson={lesson} question={question} />}
      {answer.length > 0 && (
        <details open={answered} onToggle={(event) => set({ answered: event.currentTarget.open })}>
          <summary>Show the answer</summary>
          <Parts lesson={lesson} parts={answer} about={question?.edited ?? source} />
        </details>
      )}
    </div>
  );
}
