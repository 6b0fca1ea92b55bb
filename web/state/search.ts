import type { Store } from "./store.ts";

/** A query that starts with one of these searches only the commands, or only the functions. */
export const prefixes = { commands: ">", functions: "@" };

const firstQueries = new WeakMap<Store, string>();

/** Opens the search with something typed in it already. */
export function openSearch(store: Store, query: string): void {
  firstQueries.set(store, query);
  store.dialog.value = "palette";
}

export function takeFirstQuery(store: Store): string {
  const query = firstQueries.get(store) ?? "";
  firstQueries.delete(store);
  return query;
}
