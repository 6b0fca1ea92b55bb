import { batch, effect } from "@preact/signals";
import { firstExample } from "../examples/examples.ts";
import { isLink, readLink } from "../state/link.ts";
import { lastShown, type OpenModule, sameSource } from "../state/open-module.ts";
import type { Scene } from "../state/scene.ts";
import type { Store } from "../state/store.ts";
import { samePasses } from "../state/work.ts";
import { addressWithoutLink, isRevisit, keepBrowserHistory } from "./browser-history.ts";
import { addServedFiles, isLeftOver, watchServedFiles } from "./served-files.ts";
import { createSaving } from "./storage/saving.ts";

/** A link shows exactly what its sender saw, so it takes over only a module that is no different. */
const isAsLinked = (module: OpenModule, { name, source, draft, passes = [] }: Scene) =>
  module.name === name &&
  sameSource(module.draft ?? module.source, draft ?? source) &&
  samePasses(module.passes, passes);

async function followLink(store: Store) {
  const { hash } = location;
  return isLink(hash) && store.openLater("the link", () => readLink(hash), { reuse: isAsLinked });
}

/** The address must not go on offering a link to a module that has changed since. */
function dropLinkWhenStale(store: Store) {
  let before: OpenModule | undefined;
  effect(() => {
    const now = store.active.value;
    const changed = now && now.id === before?.id && (now.draft !== before.draft || now.passes !== before.passes);
    before = now;
    if (changed && isLink(location.hash)) history.replaceState(history.state, "", addressWithoutLink());
  });
}

/** Restores the workspace, and shows the link in the address, the tab's last module, a served file or an example. */
export async function start(store: Store): Promise<void> {
  const saving = createSaving(store);
  const { active, served } = await store.inTurn(async () => {
    const { modules, active } = await saving.restore();
    batch(() => {
      for (const module of modules) if (!isLeftOver(module)) store.putModule(module);
    });
    return { active, served: await addServedFiles(store) };
  });
  saving.start();
  const isListed = store.modules.peek().some(({ id }) => id === active);
  // A link is followed once, and a served file comes first once: after a reload, what the user has done since wins.
  const resumes = isListed && (isRevisit() || !(served || isLink(location.hash)));
  const resumed = resumes ? active : (served ?? lastShown(store.modules.peek())?.id);
  const choices = [
    // The user may have dropped a file already.
    () => store.inTurn(async () => store.work.peek() !== undefined),
    () => !resumes && followLink(store),
    () => resumed !== undefined && store.showModule(resumed),
    () => store.open(firstExample),
  ];
  // The page is never blank, and the reason for a failure stays on it.
  let failure = store.notice.peek();
  for (const show of choices) {
    if (await show()) break;
    failure ??= store.notice.peek();
  }
  store.notice.value = failure ?? store.notice.peek();

  watchServedFiles(store);
  dropLinkWhenStale(store);
  keepBrowserHistory(store, () => followLink(store));
}
