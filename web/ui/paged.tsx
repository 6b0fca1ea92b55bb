import type { ComponentChildren } from "preact";
import { declareViewState } from "../state/declared.ts";
import { tableOf, whole } from "../state/fields.ts";
import { useDeclared } from "../state/store.ts";
import { Button } from "./controls.tsx";
import { formatNumber } from "./format.ts";

/** By the name of a list, how many of its pages are on show. */
const pagingState = declareViewState("paging", { pages: tableOf(whole()) });

/**
 * For lists whose rows differ in height: the first few items, and a button that counts the rest and brings more.
 * Its length is kept under `name`, as part of the user's place.
 */
export function usePaged<Item>(items: Item[], pageLength: number, name: string): [Item[], ComponentChildren] {
  const [{ pages }, setPaging] = useDeclared(pagingState);
  const shown = Math.max(1, pages[name] ?? 1);
  const turn = () => setPaging({ pages: { ...pages, [name]: shown + 1 } });
  const left = items.length - shown * pageLength;
  const more = left > 0 && (
    <div class="show-more">
      <Button label={`Show more (${formatNumber(left)} left)`} onClick={turn} />
    </div>
  );
  return [items.slice(0, shown * pageLength), more];
}

interface Props<Item> {
  items: Item[];
  name: string;
  pageLength?: number;
  children(item: Item, index: number): ComponentChildren;
}

/** The same, for items that need nothing around them. */
export function Paged<Item>({ items, name, pageLength = 30, children }: Props<Item>) {
  const [shown, more] = usePaged(items, pageLength, name);
  return (
    <>
      {shown.map(children)}
      {more}
    </>
  );
}
