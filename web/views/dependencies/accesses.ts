// Which entry points touch which variables.
import type { EntryPoint, Resource } from "spirv-inspector";
import type { RemoteModule } from "../../core/remote-module.ts";
import { inSlices } from "../../graph/slices.ts";
import type { Tone } from "../../ui/controls.tsx";

/** Of a module with more entry points, the group of this many that holds the chosen one is followed. */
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
}

export function askColumns(module: RemoteModule, start: number): Promise<Column[]> {
  const columns = module.entryPoints.slice(start, start + entryPointsAtOnce).map(async (entryPoint, offset) => {
    const { resources, complete } = await module.ask("reach", start + offset);
    const accesses = new Map<number, Access>();
    await inSlices(resources, (resource) => accesses.set(resource.id, { resource }));
    for (const fault of ["missing", "unused"] as const) {
      await inSlices(entryPoint[fault], (id) => accesses.set(id, { ...accesses.get(id), fault }));
    }
    return { index: start + offset, entryPoint, accesses, complete };
  });
  return Promise.all(columns);
}

export interface Usage {
  letters: string;
  verb: string;
  tone: Tone;
}

export function usageOf({ read, written }: Resource): Usage {
  if (written && read) return { letters: "RW", verb: "reads and writes", tone: "amber" };
  if (written) return { letters: "W", verb: "writes", tone: "amber" };
  return read ? { letters: "R", verb: "reads", tone: "teal" } : { letters: "–", verb: "only names", tone: "neutral" };
}

export const faults = {
  missing: { tone: "red", meaning: "needs it, and its interface does not list it" },
  unused: { tone: "neutral", meaning: "lists it in its interface, and need not" },
} as const;

/** The calls that explain an access: those that lead to a write, if there is one. */
export const pathOf = ({ writePath, path }: Resource) => writePath ?? path;
