// The declaration graph, indexed both ways, and the choice of what to draw of it.
import type { Declaration } from "spirv-inspector";
import { inSlices } from "../../ui/slices.ts";

export interface Network {
  declarations: Declaration[];
  byId: Map<number, Declaration>;
  dependants: Map<number, number[]>;
}

async function index(declarations: Declaration[]): Promise<Network> {
  const network: Network = { declarations, byId: new Map(), dependants: new Map() };
  await inSlices(declarations, (declaration) => {
    if (network.byId.has(declaration.id)) return;
    network.byId.set(declaration.id, declaration);
    for (const id of declaration.dependencies) {
      network.dependants.get(id)?.push(declaration.id) ?? network.dependants.set(id, [declaration.id]);
    }
  });
  return network;
}

const indexed = new WeakMap<Declaration[], Promise<Network>>();

export function indexNetwork(declarations: Declaration[]): Promise<Network> {
  const network = indexed.get(declarations) ?? index(declarations);
  indexed.set(declarations, network);
  return network;
}

/** For a variable without a name, such as one of GLSL's anonymous blocks, the name of the type that it holds. */
export function standInName({ byId }: Network, { kind, name, dependencies }: Declaration): string | undefined {
  if (kind !== "variable" || name) return undefined;
  const pointer = byId.get(dependencies[0] ?? 0);
  const held = byId.get(pointer?.dependencies[0] ?? 0);
  return held?.name ? held.label : undefined;
}

export type Wanted = (id: number) => boolean;

/** What a declaration needs, and then what needs it. */
export function neighboursOf({ byId, dependants }: Network, id: number, wanted: Wanted): number[] {
  return [...new Set((byId.get(id)?.dependencies ?? []).concat(dependants.get(id) ?? []))].filter(wanted);
}

/** Everything that some declarations need, directly or not, nearest first, up to a limit. */
export function below({ byId }: Network, seeds: number[], wanted: Wanted = () => true, limit = Infinity): Set<number> {
  const found = new Set(seeds);
  for (const id of found) {
    for (const next of byId.get(id)?.dependencies ?? []) {
      if (found.size >= limit) return found;
      if (wanted(next)) found.add(next);
    }
  }
  return found;
}

/** A declaration, and everything that needs it, directly or not. */
export function above({ dependants }: Network, seed: number): Set<number> {
  const found = new Set([seed]);
  for (const id of found) for (const next of dependants.get(id) ?? []) found.add(next);
  return found;
}

const mostBelow = 16;
const mostAbove = 6;
export const expansionStep = 12;

/** The seeds with some of what they need and of what needs the first, and more around each node that was expanded. */
export function neighbourhood(network: Network, seeds: number[], expanded: number[], wanted: Wanted): Set<number> {
  const shown = below(network, seeds, wanted, seeds.length + mostBelow);
  const addSome = (ids: number[], count: number) => {
    for (const id of ids.filter((next) => wanted(next) && !shown.has(next)).slice(0, count)) shown.add(id);
  };
  addSome(network.dependants.get(seeds[0] ?? 0) ?? [], shown.size > seeds.length ? mostAbove : expansionStep);
  for (const id of expanded) addSome(neighboursOf(network, id, wanted), expansionStep);
  return shown;
}
