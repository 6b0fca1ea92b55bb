import { effect } from "@preact/signals";
import { firstExample } from "../examples/examples.ts";
import type { Scene } from "../state/scene.ts";
import type { Store } from "../state/store.ts";
import type { Work } from "../state/work.ts";
import { isLink, readLink } from "./link.ts";
import { readServedFile, servedName, watchServedFile } from "./served-file.ts";
import { savedScene } from "./session.ts";

/** A link is followed once: after a reload, what the user has made of it since wins. */
async function firstScene(): Promise<Scene> {
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const saved = await savedScene().catch(() => undefined);
  if (isLink(location.hash) && !(saved && arrival?.type === "reload")) return readLink(location.hash);
  if (servedName === undefined || saved?.draft !== undefined) return saved ?? firstExample;
  // A served file is read afresh, unless it has been edited here.
  return { ...(saved?.name === servedName && saved), name: servedName, source: await readServedFile() };
}

/** The address must not go on offering a link to what is no longer on show. */
function dropLinkWhenStale(store: Store) {
  const dropLink = () => isLink(location.hash) && history.replaceState(null, "", location.pathname + location.search);
  let linked: Work | undefined;
  let linkedDraft: string | undefined;
  effect(() => {
    const [work, draft] = [store.work.value, store.draft.value];
    const changed = linked && (work?.steps !== linked.steps || draft !== linkedDraft);
    [linked, linkedDraft] = [work, draft];
    if (changed) dropLink();
  });
}

/** Opens the link in the address, the served file, what the tab had before a reload, or else an example. */
export async function openFirstModule(store: Store): Promise<void> {
  if (servedName !== undefined) watchServedFile(store, servedName);
  addEventListener(
    "hashchange",
    () => isLink(location.hash) && store.openLater("the link", () => readLink(location.hash)),
  );
  dropLinkWhenStale(store);
  if (await store.openLater(isLink(location.hash) ? "the link" : (servedName ?? "the last module"), firstScene)) return;
  // The page is never blank, and the reason for the failure stays on it.
  const failure = store.notice.value;
  await store.openLater(firstExample.name, async () => store.scene() ?? firstExample);
  store.notice.value = failure;
}
