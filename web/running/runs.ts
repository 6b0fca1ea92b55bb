// The inputs that the user has set, and the runs made from them. The last of each kind is kept, for all views to share.
import { type Signal, signal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Invocation, RunRequest } from "spirv-inspector";
import type { Ran, RemoteModule } from "../core/remote-module.ts";
import { declareModuleSetting } from "../state/declared.ts";
import { isRecord, tableOf } from "../state/fields.ts";
import { useDeclared, useModule, useStore } from "../state/store.ts";
import { Timeline, type Variable } from "./timeline.ts";

/** Requests of `Module.run`, which checks them, by each entry point's model and name. */
export const inputsState = declareModuleSetting("run", { requests: tableOf({ initial: {}, accepts: isRecord }) });

export function requestKey({ entryPoints }: RemoteModule, entryPoint: number): string {
  const { model = "", name } = entryPoints[entryPoint] ?? {};
  return `${model} ${name}`;
}

const noInputs: RunRequest = {};

/** The chosen entry point of the module on show, with its inputs. */
export interface Setup {
  module: RemoteModule;
  entryPoint: number;
  model: string;
  /** Only what differs from the defaults. */
  given: RunRequest;
}

export function useSetup(): [Setup, (given: RunRequest) => void] {
  const module = useModule();
  const entryPoint = useStore().entryPoint.value ?? 0;
  const { model = "" } = module.entryPoints[entryPoint] ?? {};
  const [{ requests }, set] = useDeclared(inputsState);
  const key = requestKey(module, entryPoint);
  const given = (requests[key] as RunRequest | undefined) ?? noInputs;
  const setup = useMemo(() => ({ module, entryPoint, model, given }), [module, entryPoint, given]);
  return [setup, (next) => set({ requests: { ...requests, [key]: { ...next } } })];
}

/** A page has room for a larger picture than the package draws by default. */
const shapeOf = ({ entryPoint, model, given: { values: _, ...shape } }: Setup): RunRequest => ({
  ...(model === "Fragment" && { size: [256, 256] }),
  ...shape,
  entryPoint,
});

export const inputsOf = (setup: Setup) => setup.module.ask("runInputs", shapeOf(setup));

/** An edit to the module may have removed an input. What was set for it is kept, in case it comes back. */
export async function requestOf(setup: Setup): Promise<RunRequest> {
  const names = new Set((await inputsOf(setup)).inputs.map(({ name }) => name));
  const values = Object.entries(setup.given.values ?? {}).filter(([name]) => names.has(name));
  return { ...shapeOf(setup), values: Object.fromEntries(values) };
}

/** Gives the same promise for as long as a module is asked with the same keys, unless it fails. */
function lastKept<Value>() {
  const kept = new WeakMap<RemoteModule, { keys: unknown[]; value: Promise<Value> }>();
  return ({ module, entryPoint, given }: Setup, more: unknown, make: () => Promise<Value>) => {
    const keys = [entryPoint, given, more];
    const last = kept.get(module);
    if (last?.keys.every((key, index) => key === keys[index])) return last.value;
    const value = make();
    kept.set(module, { keys, value });
    value.catch(() => kept.get(module)?.value === value && kept.delete(module));
    return value;
  };
}

const keptRun = lastKept<Ran>();
const keptTimeline = lastKept<Timeline>();
const shares = new WeakMap<RemoteModule, Signal<number>>();

/** How much of a module's current run is done, from 0 to 1. */
export function progressOf(module: RemoteModule): Signal<number> {
  const share = shares.get(module) ?? signal(0);
  shares.set(module, share);
  return share;
}

export const runOf = (setup: Setup) =>
  keptRun(setup, undefined, async () => {
    const share = progressOf(setup.module);
    return setup.module.run(await requestOf(setup), (done) => (share.value = done)).finally(() => (share.value = 0));
  });

export const functionHolding = ({ functions }: RemoteModule, at = -1) =>
  functions.find(({ instruction, instructionCount }) => instruction <= at && at < instruction + instructionCount);

async function variablesOf(module: RemoteModule, ids: number[]): Promise<Map<number, Variable>> {
  const [labels, ...definitions] = await Promise.all([
    module.ask("labels", ids),
    ...ids.map((id) => module.ask("definition", id)),
  ]);
  return new Map(
    ids.map((id, index) => [
      id,
      { label: labels[index] ?? "", owner: functionHolding(module, definitions[index])?.id },
    ]),
  );
}

export const timelineOf = (setup: Setup, invocation: number[]) =>
  keptTimeline(setup, invocation.join(), async () => {
    const { module } = setup;
    const { trace, findings } = await module.run({ ...(await requestOf(setup)), trace: invocation as Invocation });
    if (!trace?.steps.length)
      throw new Error(`The run stopped before it came to this one. ${findings.at(-1)?.message ?? ""}`);
    const variables = await variablesOf(module, [...new Set(trace.steps.flatMap(({ variable }) => variable ?? []))]);
    const own = findings.filter((finding) => finding.invocation?.join() === trace.subgroup[trace.lane]?.join());
    return new Timeline(trace, own, variables, await module.ask("sources"), module.instructionCount);
  });
