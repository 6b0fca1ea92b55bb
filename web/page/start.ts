import { computed, effect } from "@preact/signals";
import { firstExample } from "../examples/examples.ts";
import type { Scene } from "../state/scene.ts";
import type { Store } from "../state/store.ts";
import { isLink, readLink } from "./link.ts";
import { readServedFile, servedName, watchServedFile } from "./served-file.ts";
import { savedScene } from "./session.ts";

/** A served file is read afresh, unless it has been edited here. */
async function resumedScene(): Promise<Scene> {
  const saved = await savedScene().catch(() => undefined);
  if (servedName === undefined || saved?.draft !== undefined) return saved ?? firstExample;
  return { ...(saved?.name === servedName && saved), name: servedName, source: await readServedFile() };
}

const openLink = (store: Store, fragment: string) => store.openLater("the link", () => readLink(fragment));

/** A link in the address wins on a reload, so it must go once it no longer is the module on show. */
function dropLinkWhenStale(store: Store) {
  const source = computed(() => store.draft.value ?? store.work.value?.original.source);
  let last = source.peek();
  effect(() => {
    const changed = last !== undefined && source.value !== last;
    last = source.value;
    if (changed && isLink(location.hash)) history.replaceState(null, "", location.pathname + location.search);
  });
}

/** Opens the link in the address, the served file, what the tab had before a reload, or else an example. */
export async function openFirstModule(store: Store): Promise<void> {
  if (servedName !== undefined) watchServedFile(store, servedName);
  addEventListener("hashchange", () => isLink(location.hash) && openLink(store, location.hash));
  dropLinkWhenStale(store);
  const opening = isLink(location.hash)
    ? openLink(store, location.hash)
    : store.openLater(servedName ?? "the last module", resumedScene);
  if (await opening) return;
  // The page is never blank, and the reason for the failure stays on it.
  const failure = store.notice.value;
  await store.openLater(firstExample.name, async () => store.scene() ?? firstExample);
  store.notice.value = failure;
}
