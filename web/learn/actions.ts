// What a lesson's buttons do. Each sets up the whole scene that its sentence describes, whatever was on show before.
import { isOpenedFrom } from "../state/opening.ts";
import type { Scene } from "../state/scene.ts";
import type { Store } from "../state/store.ts";
import type { Lesson, Sight } from "./lesson.ts";
import { openingScene, sceneOf } from "./scene.ts";
import { readingState } from "./state.ts";

/** The module on show comes first, since a link or a choice of stage may have made it differ from the lesson's. */
function moduleOf({ modules, active }: Store, scene: Scene) {
  const shown = active.peek();
  if (shown?.name === scene.name && shown.screen.lesson === scene.lesson) return shown;
  return modules.peek().findLast((module) => isOpenedFrom(module, scene));
}

/** Opens a scene in the lesson's module, and keeps the reader's place and answer. */
function open(store: Store, scene: Scene, replaceText = false) {
  const module = moduleOf(store, scene);
  return store.open(scene, { replaceText, keep: readingState.name, reuse: ({ id }) => id === module?.id });
}

/** Opens a lesson's module, with whatever the reader made of it before. */
export async function openLesson(store: Store, lesson: Lesson) {
  const left = store.active.peek();
  await open(store, openingScene(lesson));
  // The list of lessons was only the way here, and the module that had it gets its outline back.
  if (left?.screen.lesson === "" && left.id !== store.active.peek()?.id) {
    store.putModule({ ...left, screen: { ...left.screen, lesson: undefined, pane: undefined } });
  }
}

export const startAgain = (store: Store, lesson: Lesson) =>
  open(store, { ...openingScene(lesson), draft: lesson.source }, true);

const differsOnlyInSpaces = (a: string, b: string) => a.split(/\s+/).join() === b.split(/\s+/).join();

/** Shows a scene with that text. A text of the reader's own is kept as another module, and Undo brings it back too. */
async function showWithText(store: Store, lesson: Lesson, text: string, scene: Scene) {
  const module = moduleOf(store, scene);
  const typed = module?.draft ?? (typeof module?.source === "string" ? module.source : lesson.source);
  // Other blanks in GLSL may put a statement on another line than the one that the scene selects.
  const draft = scene.line === undefined && differsOnlyInSpaces(typed, text) ? typed : text;
  const isOwn = ![lesson.source, lesson.question?.edited ?? ""].some((given) => differsOnlyInSpaces(typed, given));
  if ((await open(store, { ...scene, draft }, true)) && module && isOwn) store.setEditsAside(module);
}

/** `text` is the version of the module that the button is about; without it, the reader's own stays. */
export const show = (store: Store, lesson: Lesson, sight: Sight, text?: string) =>
  text === undefined ? open(store, sceneOf(lesson, sight)) : showWithText(store, lesson, text, sceneOf(lesson, sight));

/** Makes the change that the lesson's question is about, and selects the first line that it touches. */
export function makeEdit(store: Store, lesson: Lesson, edited: string) {
  const before = lesson.source.split("\n");
  const line = edited.split("\n").findIndex((text, index) => text !== before[index]) + 1;
  const { view, views } = store.active.peek()?.screen ?? {};
  return showWithText(store, lesson, edited, { ...sceneOf(lesson, { view, views, line }), pane: "listing" });
}
