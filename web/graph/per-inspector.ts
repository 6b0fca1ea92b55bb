import { type Signal, signal } from "@preact/signals";
import type { Store } from "../state/store.ts";

/** A view's choice that outlives the view, and that other views and lessons can make too. Each inspector has its own. */
export function perInspector<Value>(initial: Value): (store: Store) => Signal<Value> {
  const choices = new WeakMap<Store, Signal<Value>>();
  return (store) => {
    const choice = choices.get(store) ?? signal(initial);
    choices.set(store, choice);
    return choice;
  };
}
