// `spirv-inspector FILE...` serves the page with its files, and announces each change to one of them.

import { lessonText } from "../../bindings/lesson-file.ts";
import { sceneOfLessonFile } from "../learn/opening.ts";
import { mergeStates } from "../state/declared.ts";
import {
  amended,
  holdsTyping,
  lastShown,
  newModule,
  type OpenModule,
  sameSource,
  withSource,
} from "../state/open-module.ts";
import { isOpenedFrom } from "../state/opening.ts";
import type { Scene } from "../state/scene.ts";
import { fetchSource } from "../state/sources.ts";
import type { Store } from "../state/store.ts";

/** A file's key is the same from one run of the command to the next. */
const files = Array.from(
  document.querySelectorAll<HTMLMetaElement>('meta[name="spirv-inspector-file"]'),
  ({ content, dataset }) => ({ name: content, key: dataset.key ?? "" }),
);

const read = (key: string) => fetchSource(`file?key=${key}`);

/** A file that an earlier run served is still on the disk, and is kept only for what the user did with it. */
export const isLeftOver = (module: OpenModule) =>
  module.served !== undefined &&
  !files.some(({ key }) => key === module.served) &&
  !holdsTyping(module) &&
  module.passes.length === 0;

const moduleOf = (store: Store, key: string) => lastShown(store.modules.peek().filter(({ served }) => served === key));

/** The keys of the files that are lessons. A lesson's module is its own, so it is opened anew when the file changes. */
const lessonKeys = new Set<string>();

function withLesson(store: Store, lesson: Scene): OpenModule {
  const known = store.modules.peek().findLast((module) => isOpenedFrom(module, lesson));
  return known ? amended(known, { settings: mergeStates(known.screen.settings, lesson.settings) }) : newModule(lesson);
}

async function moduleFor(store: Store, name: string, key: string): Promise<OpenModule> {
  const source = await read(key);
  if (lessonText(name, source) !== undefined) lessonKeys.add(key);
  const lesson = await sceneOfLessonFile(name, source);
  if (lesson) return withLesson(store, lesson);
  const known = moduleOf(store, key);
  return known ? withSource(known, source) : { ...newModule({ name, source }), served: key };
}

/** Puts each served file in the list as it now is, before any module is on show. Gives the id of the first. */
export async function addServedFiles(store: Store): Promise<string | undefined> {
  const ids: (string | undefined)[] = [];
  for (const { name, key } of files) {
    const module = await moduleFor(store, name, key).catch((error) => store.report(`Could not read ${name}`, error));
    if (module) store.putModule(module);
    ids.push((module || moduleOf(store, key))?.id);
  }
  return ids[0];
}

async function reopenLesson(store: Store, key: string) {
  const name = files.find((file) => file.key === key)?.name ?? "";
  await store.openFiles([new File([await read(key)], name)]);
}

export function watchServedFiles(store: Store): void {
  if (files.length === 0) return;
  const events = new EventSource("events");
  events.onmessage = ({ lastEventId: key }) => {
    const module = moduleOf(store, key);
    if (lessonKeys.has(key))
      reopenLesson(store, key).catch((error) => store.report("Could not read the lesson", error));
    else if (module) void store.rewriteModule(module.id, () => read(key));
  };
  // Nothing announces a change that came while the page was starting, or while the command was stopped.
  events.onopen = async () => {
    for (const { key } of files) {
      const source = await read(key).catch(() => undefined);
      const module = moduleOf(store, key);
      if (source && module && !sameSource(module.source, source))
        void store.rewriteModule(module.id, async () => source);
    }
  };
}
