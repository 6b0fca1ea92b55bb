// Which entry points touch which variables.
import type { EntryPoint, Resource } from "spirv-inspector";
import type { RemoteModule } from "../../core/remote-module.ts";
import type { Tone } from "../../ui/controls.tsx";
import { inSlices } from "../../ui/slices.ts";
import { above, type Network } from "./network.ts";

export const entryPointsAtOnce = 256;

/** What one entry point has to do with one variable. */
export interface Access {
  /** Absent if the entry point lists the variable and never reaches it. */
  resource?: Resource;
  fault?: "missing" | "unused";
}

export interface Column {
  /** Among the module's entry points. */
  index: number;
  entryPoint: EntryPoint;
  accesses: Map<number, Access>;
  complete: boolean;
  accessesComplete: boolean;
}

/** Of too many entry points: those that have to do with the selected variable, or else those around the chosen one. */
function worthFollowing({ entryPoints }: RemoteModule, network: Network, chosen = 0, selected = 0) {
  const all = [...entryPoints.entries()];
  const start = chosen - (chosen % entryPointsAtOnce);
  if (all.length <= entryPointsAtOnce || network.byId.get(selected)?.kind !== "variable") {
    return all.slice(start, start + entryPointsAtOnce);
  }
  const users = above(network, selected);
  let room = entryPointsAtOnce;
  return all.filter(
    ([index, { function: id, unused }]) =>
      index === chosen || ((users.has(id) || unused.includes(selected)) && room-- > 0),
  );
}

export function askColumns(
  module: RemoteModule,
  network: Network,
  chosen?: number,
  selected?: number,
): Promise<Column[]> {
  const columns = worthFollowing(module, network, chosen, selected).map(async ([index, entryPoint]) => {
    const { resources, complete, accessesComplete } = await module.ask("reach", index);
    const accesses = new Map<number, Access>();
    await inSlices(resources, (resource) => accesses.set(resource.id, { resource }));
    for (const fault of ["missing", "unused"] as const) {
      await inSlices(entryPoint[fault], (id) => accesses.set(id, { ...accesses.get(id), fault }));
    }
    return { index, entryPoint, accesses, complete, accessesComplete };
  });
  return Promise.all(columns);
}

export interface Usage {
  letters: string;
  verb: string;
  tone: Tone;
}

export function usageOf({ read, written }: Pick<Resource, "read" | "written">): Usage {
  if (written && read) return { letters: "RW", verb: "reads and writes", tone: "amber" };
  if (written) return { letters: "W", verb: "writes", tone: "amber" };
  return read ? { letters: "R", verb: "reads", tone: "teal" } : { letters: "–", verb: "only names", tone: "neutral" };
}

export const faults = {
  missing: { tone: "red", meaning: "needs it, and its interface does not list it" },
  unused: { tone: "neutral", meaning: "lists it in its interface, and need not" },
} as const;

/** One function's use of a variable. */
export interface Route {
  /** The calls from an entry point to that function. */
  calls: number[];
  read: boolean;
  written: boolean;
}

/** Every way in which these entry points reach a variable, those that write it first. */
export function routesTo(variable: number, columns: Column[]): Route[] {
  const routes = columns.flatMap(({ accesses }) => {
    const resource = accesses.get(variable)?.resource;
    if (!resource) return [];
    if (resource.accesses.length === 0) return { ...resource, calls: resource.path.slice(0, -1) };
    return resource.accesses.map(({ path, reads, writes, escapes }) => ({
      calls: path,
      read: reads.length + escapes.length > 0,
      written: writes.length + escapes.length > 0,
    }));
  });
  return routes.sort((a, b) => Number(b.written) - Number(a.written));
}
