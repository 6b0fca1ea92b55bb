import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button } from "./controls.tsx";
import { formatNumber } from "./format.ts";

/** For lists whose rows differ in height: the first few items, and a button that brings more. */
export function usePaged<Item>(items: Item[], pageLength = 30): [Item[], ComponentChildren] {
  const [count, setCount] = useState(pageLength);
  const left = items.length - count;
  const more = left > 0 && (
    <div class="show-more">
      <Button label={`Show more (${formatNumber(left)} left)`} onClick={() => setCount(count + pageLength)} />
    </div>
  );
  return [items.slice(0, count), more];
}
