// Every view of this folder, found by its path, and the groups in which the tabs show them.
import type { View } from "./view.ts";

const found = import.meta.glob<View>("./*/view.tsx", { eager: true, import: "default" });

export const views = Object.entries(found)
  .map(([path, view]) => ({ ...view, name: path.split("/").at(-2) ?? path }))
  .sort((a, b) => a.order - b.order);

/** A name from an old link or a mistyped attribute gives the first view. */
export const viewNamed = (name: string) => views.find((view) => view.name === name) ?? views[0];

const groupMembers = {
  "Start here": ["overview", "problems", "source"],
  "How it is built": ["dependencies", "blocks", "values", "steps"],
  "What it does": ["interface", "code", "run"],
  "What changes": ["transforms", "compare"],
};

export const viewGroups = Object.entries(groupMembers).map(([title, names]) => ({
  title,
  tabs: names.flatMap((wanted) => views.filter(({ name }) => name === wanted)),
}));

/** The key that shows a view, which does not follow the order of the tabs. */
export function keysOf(name: string): string[] | undefined {
  const index = views.findIndex((view) => view.name === name);
  return index >= 0 && index < 9 ? [String(index + 1)] : undefined;
}
