import { useComputed } from "@preact/signals";
import type { Comparison } from "../core/protocol.ts";
import type { RemoteModule } from "../core/remote-module.ts";
import { comparingSetting, counterpartsOf } from "../state/comparing.ts";
import { type Query, useAsync, useLoaded } from "../state/query.ts";
import { optionsFor, rulesSetting } from "../state/rules.ts";
import { useDeclared, useModule, useStore } from "../state/store.ts";

export interface Compared {
  before: RemoteModule;
  after: RemoteModule;
  diff: Comparison;
}

/** What the module on show can be compared with, and which of those the user has chosen. */
export function useCounterparts() {
  const { active, modules } = useStore();
  const all = useComputed(() => (active.value ? counterpartsOf(active.value, modules.value) : [])).value;
  const [{ against }] = useDeclared(comparingSetting);
  return { all, chosen: all.find(({ key }) => key === against) };
}

/** What turns the chosen counterpart into the module on show. It has no value while there is none. */
export function useComparison(): Query<Compared | undefined> {
  const [{ ignoreDebug }] = useDeclared(comparingSetting);
  const [rules] = useDeclared(rulesSetting);
  const { core } = useStore();
  const after = useModule();
  const { chosen } = useCounterparts();
  const loading = useLoaded(chosen?.source, chosen?.fileName ?? "");
  const before = loading.value;
  const query = useAsync(async () => {
    if (before?.glsl?.errors.length)
      throw new Error(`${chosen?.name} does not compile, so there is nothing to compare.`);
    const validation = await optionsFor(core, rules);
    return before && { before, after, diff: await before.diff(after, { ignoreDebug, validation }) };
  }, [before, after, ignoreDebug, rules]);
  if (loading.error !== undefined) return { ...loading, value: undefined };
  // An earlier answer is about modules that may have been released.
  return query.value?.before === before && query.value?.after === after ? query : { ...query, value: undefined };
}
