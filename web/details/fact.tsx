import type { ComponentChildren } from "preact";
import { formatNumber } from "../ui/format.ts";

/** A row of a `dl.facts`. */
export function Fact({ name, children }: { name: string; children: ComponentChildren }) {
  return (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  );
}

const mostRows = 200;

/** As many items as a panel can draw at once, and a line that counts the rest. */
export function firstFew<Item>(items: Item[]): [Item[], ComponentChildren] {
  const more = items.length - mostRows;
  return [items.slice(0, mostRows), more > 0 && <p class="muted">and {formatNumber(more)} more</p>];
}
