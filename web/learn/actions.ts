import { batch } from "@preact/signals";
import type { Store } from "../state/store.ts";
import { passesOf } from "../state/work.ts";
import { chosenMode } from "../views/blocks/modes.ts";
import { chosenAlgorithm } from "../views/steps/algorithms.tsx";
import { editedSource, type Lesson, type Sight } from "./lesson.ts";

export const fileName = ({ name }: Lesson) => `lesson-${name}.spvasm`;

function choose(store: Store, { mode = "graph", algorithm }: Sight) {
  chosenMode(store).value = mode;
  if (algorithm) chosenAlgorithm(store).value = algorithm;
}

export function openLesson(store: Store, lesson: Lesson) {
  const { source, name, opening } = lesson;
  choose(store, opening);
  store.listingOpen.value = true;
  const { view, select } = opening;
  return store.open({ name: fileName(lesson), source, lesson: name, editing: true, view, select, rule: "minimal" });
}

export async function show(store: Store, sight: Sight) {
  const work = store.work.peek();
  if (sight.pass && work && !passesOf(work).includes(sight.pass)) await store.addPass(sight.pass);
  // Every other sight is of the module as the reader wrote it.
  if (!sight.pass && work && work.shown > 0) await store.showStep(0);
  const id = sight.select === undefined ? undefined : await store.module.peek()?.ask("idOf", sight.select);
  if (id !== undefined) await store.selectId(id);
  batch(() => {
    choose(store, sight);
    store.showView(sight.view);
  });
}

/** Puts the lesson's module in the editor with the change that its question asks for, and goes to that change. */
export async function makeEdit(store: Store, lesson: Lesson) {
  const text = editedSource(lesson);
  batch(() => {
    store.draft.value = text;
    store.editing.value = true;
    store.textVersion.value++;
  });
  await store.assembleDraft();
  if (store.work.peek()?.shown) await store.showStep(0);
  const before = lesson.source.split("\n");
  const line = text.split("\n").findIndex((changed, index) => changed !== before[index]) + 1;
  await store.selectInstruction((await store.module.peek()?.ask("instructionAtLine", line)) ?? 0);
  if (store.singlePane.peek()) store.showView("listing");
}
