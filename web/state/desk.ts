// The module on show and its screen. They are swapped in one go, so that no pane sees one without the other.
import { batch, computed, signal } from "@preact/signals";
import type { Appearance } from "./appearance.ts";
import { createDeclaredStates } from "./declared.ts";
import { createHistory } from "./history.ts";
import { createNavigation } from "./navigation.ts";
import type { Notices } from "./notices.ts";
import { findPlace } from "./place.ts";
import { createChoices, type Screen, type Stop } from "./screen.ts";
import { moduleAt, releaseWork, type Work } from "./work.ts";

export function createDesk(notices: Notices, appearance: Appearance) {
  const work = signal<Work>();
  const module = computed(() => work.value && moduleAt(work.value, work.value.shown));
  const choices = createChoices();
  const { states, ...declared } = createDeclaredStates();
  const history = createHistory(stop);
  const navigation = createNavigation(module, history, notices);
  let lastTurn: Promise<unknown> = Promise.resolve();

  function stop(): Stop {
    return {
      ...navigation.bookmark(),
      step: work.value?.shown === work.value?.steps.length ? undefined : work.value?.shown,
      view: appearance.view.value,
      pane: appearance.singlePane.value ? appearance.pane.value : undefined,
      views: states.views.value,
    };
  }

  /** Changes to the work run one after another, each seeing what the last one left. */
  function inTurn<Value>(change: () => Promise<Value>): Promise<Value> {
    const turn = lastTurn.then(change);
    lastTurn = turn.catch(() => {});
    return turn;
  }

  /** Shows a work at a stop's step and bookmark. `set` makes other changes in the same instant, and runs first. */
  async function show(next: Omit<Work, "shown">, at: Stop, set?: () => void) {
    const shown = { ...next, shown: Math.min(at.step ?? next.steps.length, next.steps.length) };
    const place = await findPlace(moduleAt(shown, shown.shown), at);
    const previous = work.peek();
    batch(() => {
      set?.();
      work.value = shown;
      navigation.arrive(place);
    });
    if (previous?.id === next.id) releaseWork(previous, shown);
  }

  function setViews({ view, pane, views }: Stop) {
    if (view !== undefined) appearance.turnTo(view);
    if (pane !== undefined) appearance.pane.value = pane;
    states.views.value = views ?? {};
  }

  /** Goes to the stop at the index that `find` gives when its turn comes. */
  const travel = (find: (trail: typeof history.trail.value) => number) =>
    inTurn(async () => {
      const current = work.peek();
      const { stops, at } = history.trail.peek();
      const to = find({ stops, at });
      const target = stops[to]?.stop;
      if (!current || !target || to === at) return;
      await show(current, target, () => {
        history.resume({ stops: stops.map((old, index) => (index === at ? { ...old, stop: stop() } : old)), at: to });
        setViews(target);
      });
    }).catch((error) => notices.report("Could not go there", error));

  return {
    work,
    module,
    history,
    inTurn,
    show,
    stop,
    screen: (): Screen => ({ ...stop(), ...choices.read(), settings: states.settings.value }),

    /** Sets what `show` does not. */
    setScreen(screen: Screen) {
      setViews(screen);
      choices.write(screen);
      states.settings.value = screen.settings ?? {};
    },

    /** What panes and views may use. */
    shared: {
      ...navigation,
      ...choices.signals,
      ...declared,
      beginAction: history.beginAction,
      canGoBack: computed(() => history.trail.value.at > 0),
      canGoForward: computed(() => history.trail.value.at < history.trail.value.stops.length - 1),
      goBack: () => travel(({ at }) => at - 1),
      goForward: () => travel(({ at }) => at + 1),
      stopKey: computed(() => history.trail.value.stops[history.trail.value.at]?.key ?? 0),
      goToStop: (key: number) => travel(({ stops }) => stops.findIndex((candidate) => candidate.key === key)),

      /** Takes the name of a view, or `listing` or `outline`. */
      showView(name: string) {
        const isPane = name === "listing" || name === "outline";
        batch(() => {
          if (name !== appearance.currentTab.peek() && (!isPane || appearance.singlePane.peek())) history.leave();
          if (name === "listing") choices.signals.listingOpen.value = true;
          appearance.turnTo(name);
          appearance.tabRequest.value = { name };
        });
      },
    },
  };
}

export type Desk = ReturnType<typeof createDesk>;
