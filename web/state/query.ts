import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Source } from "../core/protocol.ts";
import { RemoteModule } from "../core/remote-module.ts";
import { useModule, useStore } from "./store.ts";

export interface Query<Value> {
  /** While a new answer is on its way this is still the last one, so that nothing flickers. */
  value?: Value;
  error?: unknown;
  pending: boolean;
  retry(): void;
}

/** Runs `compute` whenever `inputs` change. Late answers to earlier inputs are dropped. */
export function useAsync<Value>(compute: () => Promise<Value>, inputs: unknown[]): Query<Value> {
  const [attempt, setAttempt] = useState(0);
  const request = useMemo(() => ({ compute }), [...inputs, attempt]);
  const [settled, setSettled] = useState<{ request?: object; value?: Value; error?: unknown }>({});
  useLayoutEffect(() => {
    let wanted = true;
    request.compute().then(
      (value) => wanted && setSettled({ request, value }),
      (error: unknown) => wanted && setSettled({ request, error }),
    );
    return () => {
      wanted = false;
    };
  }, [request]);
  const pending = settled.request !== request;
  return {
    value: settled.value,
    error: pending ? undefined : settled.error,
    pending,
    retry: () => setAttempt(attempt + 1),
  };
}

/** Asks the module on show, and again when it or `inputs` change. Gather in one query the facts that must agree. */
export function useQuery<Value>(ask: (module: RemoteModule) => Promise<Value>, inputs: unknown[] = []): Query<Value> {
  const module = useModule();
  return useAsync(() => ask(module), [module, ...inputs]);
}

/**
 * Keeps another module in the worker for as long as the component wants it. `currentVersion` and `previousVersion` give
 * the source of any of the store's `modules`.
 */
export function useLoaded(source: Source | undefined, name: string): Query<RemoteModule | undefined> {
  const { core } = useStore();
  const loads = useMemo<Promise<RemoteModule>[]>(() => [], [source, name]);
  const query = useAsync(async () => {
    if (source === undefined) return undefined;
    loads.push(RemoteModule.load(core, source, name));
    return loads.at(-1);
  }, [loads]);
  const release = (load: Promise<RemoteModule>) => void load.then((module) => module.release()).catch(() => {});
  useLayoutEffect(() => () => loads.forEach(release), [loads]);
  // The last module has been released by now.
  return query.pending ? { ...query, value: undefined } : query;
}
