import { useLayoutEffect, useMemo } from "preact/hooks";
import { useDeclared } from "../../state/store.ts";
import { type Network, neighbourhood } from "./network.ts";
import { neighbourhoodState } from "./state.ts";

/** A graph with more nodes than this is shown as a neighbourhood. */
const mostShownWhole = 70;
/** And with more than this it cannot be shown whole even on request. */
const mostShownOnRequest = 3000;

interface Request {
  kinds: string[];
  /** What must be on show, whatever its kind. The first is the centre. */
  focus: number[];
  /** The centre if there is no focus. */
  home?: number;
  /** Whether the user has asked for the whole of a large graph. */
  everything: boolean;
}

/** Which declarations the graph shows. The neighbourhood stays put for as long as it holds the focus. */
export function useScope(network: Network, { kinds, focus, home, everything }: Request) {
  const [stored, store] = useDeclared(neighbourhoodState);
  const wanted = (id: number) => kinds.includes(network.byId.get(id)?.kind ?? "other");
  const exists = (id: number) => network.byId.has(id);
  const all = useMemo(() => [...network.byId.keys()].filter(wanted), [network, kinds.join()]);
  const isLarge = all.length > mostShownWhole;
  const canShowAll = all.length <= mostShownOnRequest;
  const isWhole = !isLarge || (everything && canShowAll);

  const known = focus.filter(exists);
  const kept = { seeds: stored.seeds.filter(exists), expanded: stored.expanded };
  const keptShown = useMemo(() => neighbourhood(network, kept.seeds, kept.expanded, wanted), [all, stored]);
  const holdsFocus = known.length > 0 ? known.every((id) => keptShown.has(id)) : stored.home === home;
  const stays = holdsFocus && kept.seeds.length > 0;
  const fresh = known.length > 0 ? known : [home !== undefined && exists(home) ? home : (all[0] ?? 0)];
  const { seeds, expanded } = isWhole
    ? { seeds: known.filter((id) => !wanted(id)), expanded: [] }
    : stays
      ? kept
      : { seeds: fresh, expanded: [] };
  const shown = useMemo(
    () => (isWhole ? new Set([...all, ...seeds]) : neighbourhood(network, seeds, expanded, wanted)),
    [all, isWhole, seeds.join(), expanded.join()],
  );
  useLayoutEffect(() => {
    if (!isWhole) store({ seeds, expanded, home });
  });

  return {
    shown,
    total: all.length,
    isLarge,
    /** Of a neighbourhood. */
    centre: isWhole ? undefined : seeds[0],
    wanted: isWhole ? undefined : wanted,
    canShowAll,
    expand: (id: number) => store({ seeds, expanded: [...expanded, id], home }),
  };
}
