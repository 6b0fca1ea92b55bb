// Keeps the browser's history in step with the page's, so that the browser's Back and Forward retrace jumps too. Each
// entry names a stop of one module.
import { computed, effect } from "@preact/signals";
import { isLink } from "../state/link.ts";
import type { Store } from "../state/store.ts";

interface Position {
  module: string;
  stop: number;
}

const isSame = (a: Position | undefined, b: Position) => a?.module === b.module && a.stop === b.stop;

/** Whether the page was reloaded or gone back to, rather than opened by its address. */
export function isRevisit(): boolean {
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return arrival?.type !== "navigate";
}

export const addressWithoutLink = () => (isLink(location.hash) ? location.pathname + location.search : location.href);

/** `followLink` is called when a link is put in the address of the open page. */
export function keepBrowserHistory(store: Store, followLink: () => Promise<unknown>): void {
  /** The browser does not tell what its other entries hold, so those seen since the page loaded are kept here. */
  const known: (Position | undefined)[] = [];
  let index: number = history.state?.index ?? 0;
  /** While the browser or the page is on its way somewhere, neither is made to follow the other. */
  let travelling = 0;
  let awaited = false;

  const moduleId = computed(() => store.work.value?.id);

  function record(position: Position, how: "pushState" | "replaceState") {
    try {
      const at = how === "pushState" ? index + 1 : index;
      history[how]({ index: at, position }, "", how === "pushState" ? addressWithoutLink() : undefined);
      if (how === "pushState") known.length = at;
      index = at;
      known[at] = position;
    } catch {
      // Safari refuses entries that come too fast, as from a key held down. The page's own Back still has them.
    }
  }

  function followPage() {
    const [module, stop] = [moduleId.value, store.stopKey.value];
    const current = known[index];
    if (module === undefined || travelling > 0 || awaited || isSame(current, { module, stop })) return;
    const by = [-1, 1].find((step) => current?.module === module && isSame(known[index + step], { module, stop }));
    awaited = by !== undefined;
    if (by) history.go(by);
    else record({ module, stop }, current ? "pushState" : "replaceState");
  }

  async function followBrowser(position: Position | undefined) {
    travelling++;
    if (!position) await followLink();
    else {
      if (position.module !== moduleId.peek()) await store.showModule(position.module);
      if (position.module === moduleId.peek()) await store.goToStop(position.stop);
    }
    // The entry's module may have been closed. It then stands for what is on show.
    if (--travelling === 0) known[index] = undefined;
    followPage();
  }

  addEventListener("popstate", ({ state }) => {
    index = state?.index ?? index + 1;
    if (!state) known.length = index;
    if (!awaited) return void followBrowser(state?.position);
    awaited = false;
    followPage();
  });
  effect(followPage);
}
