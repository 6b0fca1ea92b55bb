// `spirv-inspector FILE` serves the page with one file, and announces each change to it.
import { fetchSource } from "../state/sources.ts";
import type { Store } from "../state/store.ts";

export const servedName = document.querySelector<HTMLMetaElement>('meta[name="spirv-inspector-file"]')?.content;

export const readServedFile = () => fetchSource("file");

export function watchServedFile(store: Store, name: string): void {
  new EventSource("events").onmessage = () => {
    if (store.work.value?.name === name) void store.reload(name, readServedFile);
    else if (store.draft.value === undefined)
      void store.openLater(name, async () => ({ name, source: await readServedFile() }));
  };
}
