import { useMemo, useRef, useState } from "preact/hooks";
import { type Network, neighbourhood } from "./network.ts";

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
}

/** Which declarations the graph shows. The neighbourhood stays put for as long as it holds the focus. */
export function useScope(network: Network, { kinds, focus, home }: Request) {
  const [everything, setEverything] = useState(false);
  const [expanded, setExpanded] = useState({ around: "", ids: [] as number[] });
  const wanted = (id: number) => kinds.includes(network.byId.get(id)?.kind ?? "other");
  const all = useMemo(() => [...network.byId.keys()].filter(wanted), [network, kinds.join()]);
  const isLarge = all.length > mostShownWhole;
  const canShowAll = all.length <= mostShownOnRequest;
  const isWhole = !isLarge || (everything && canShowAll);

  const known = focus.filter((id) => network.byId.has(id));
  const last = useRef({ seeds: [] as number[], shown: new Set<number>(), home });
  const stays = known.length > 0 ? known.every((id) => last.current.shown.has(id)) : last.current.home === home;
  const kept = last.current.seeds.filter((id) => network.byId.has(id));
  const fresh = known.length > 0 ? known : [home !== undefined && network.byId.has(home) ? home : (all[0] ?? 0)];
  const seeds = isWhole ? known.filter((id) => !wanted(id)) : stays && kept.length > 0 ? kept : fresh;
  const around = seeds.join();
  const opened = expanded.around === around ? expanded.ids : [];
  const shown = useMemo(
    () => (isWhole ? new Set([...all, ...seeds]) : neighbourhood(network, seeds, opened, wanted)),
    [all, isWhole, around, opened.length],
  );
  last.current = { seeds, shown, home };

  return {
    shown,
    total: all.length,
    isLarge,
    /** Of a neighbourhood. */
    centre: isWhole ? undefined : seeds[0],
    wanted: isWhole ? undefined : wanted,
    canShowAll,
    setEverything,
    expand: (id: number) => setExpanded({ around, ids: [...opened, id] }),
  };
}
