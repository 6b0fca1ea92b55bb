import { Braces, Database, Hash, type LucideIcon, Play, Puzzle, SquareFunction } from "lucide-preact";
import type { Declaration, Resource } from "spirv-inspector";
import type { RemoteModule } from "../../core/remote-module.ts";
import type { Link, NodeLook } from "../../graph/drawing.ts";
import type { Graph } from "../../graph/layered.ts";
import type { Tone } from "../../ui/controls.tsx";
import { counted, formatNumber } from "../../ui/format.ts";
import { shorten, shortenApart } from "../../ui/shorten.ts";
import { type Network, neighboursOf, standInName, type Wanted } from "./network.ts";

const longestTitle = 22;

/** Teal, amber, red and blue are kept for marks. */
const kinds: Record<Declaration["kind"], { badge: LucideIcon; tone: Tone }> = {
  function: { badge: SquareFunction, tone: "neutral" },
  variable: { badge: Database, tone: "neutral" },
  constant: { badge: Hash, tone: "green" },
  type: { badge: Braces, tone: "violet" },
  other: { badge: Puzzle, tone: "neutral" },
};

/** Where the host finds a variable. */
export function slotOf({ set, binding, location, builtIn }: Partial<Resource>): string {
  const numbers = Object.entries({ set, binding, location }).filter(([, number]) => number !== undefined);
  return builtIn ?? numbers.map((pair) => pair.join(" ")).join(", ");
}

type Facts = Pick<RemoteModule, "functions" | "entryPoints">;

/** The graph of some declarations. With `wanted`, each says how many of its wanted neighbours are left out. */
export function pictureOf(network: Network, module: Facts, ids: Set<number>, wanted?: Wanted): Graph {
  const blockCounts = new Map(module.functions.map(({ id, blockCount }) => [id, blockCount]));
  const entries = new Map(module.entryPoints.map((entryPoint) => [entryPoint.function, entryPoint]));

  const shown = [...ids].flatMap((id) => network.byId.get(id) ?? []).sort((a, b) => a.instruction - b.instruction);
  function titleOf(declaration: Declaration) {
    const standIn = standInName(network, declaration);
    return standIn ? `%${declaration.label} (${standIn})` : `%${declaration.label}`;
  }
  const shortened = shortenApart(shown.map(titleOf), longestTitle);

  function lookOf(declaration: Declaration): NodeLook {
    const { id, kind, label, storageClass } = declaration;
    const hidden = wanted ? neighboursOf(network, id, wanted).filter((next) => !ids.has(next)).length : 0;
    const look: NodeLook = {
      id,
      title: shortened(titleOf(declaration)),
      detail: storageClass ?? (kind === "other" ? "" : kind),
      shape: kind === "function" ? "box" : "pill",
      more: hidden > 0 ? `+${formatNumber(hidden)}` : undefined,
      ...kinds[kind],
    };
    if (kind !== "function") return look;
    const entryPoint = entries.get(id);
    if (entryPoint) {
      // As JSON, a name has no control character, which an exported SVG could not hold.
      const name = entryPoint.name === label ? "" : ` ${shorten(JSON.stringify(entryPoint.name), longestTitle)}`;
      return { ...look, detail: entryPoint.model + name, badge: Play };
    }
    const blocks = blockCounts.get(id) ?? 0;
    return blocks > 0 ? { ...look, detail: counted(blocks, "block") } : { ...look, detail: "imported", shape: "ghost" };
  }

  const links = shown.flatMap(({ id: from, kind, dependencies }) =>
    dependencies.flatMap((to): Link[] => {
      const target = ids.has(to) && network.byId.get(to)?.kind;
      const named = target === "function" ? "calls" : target === "variable" ? "uses" : "needs";
      return target ? [{ from, to, kind: kind === "function" ? named : "needs" }] : [];
    }),
  );
  // Variables make one column, unless something comes after them.
  const isPlain = links.every(({ kind }) => kind !== "needs");
  const last = isPlain ? shown.filter(({ kind }) => kind === "variable").map(({ id }) => id) : [];
  // Entry points come first, so that the view and the keyboard start there.
  const nodes = shown.map(lookOf).sort((a, b) => Number(entries.has(b.id)) - Number(entries.has(a.id)));
  const called = new Set(links.map(({ to }) => to));
  const first = nodes.filter(({ id }) => entries.has(id) && !called.has(id)).map(({ id }) => id);
  return { nodes, links, first, last, direction: "right" };
}
