// Keeps a menu short, since one of thousands would take a long task to build.
import { formatNumber } from "./format.ts";

const mostOptions = 200;

/** The options near one item. Those left out on either side are counted by an option that leads to the nearest. */
export function optionsAround<Item, Value>(
  items: readonly Item[],
  index: number,
  optionOf: (item: Item, index: number) => { value: Value; label: string },
) {
  const start = Math.max(0, Math.min(index - mostOptions / 2, items.length - mostOptions));
  const end = start + mostOptions;
  const rest = (at: number, label: string) => (at in items ? [{ ...optionOf(items[at] as Item, at), label }] : []);
  return [
    ...rest(start - 1, `${formatNumber(start)} before these…`),
    ...items.slice(start, end).map((item, offset) => optionOf(item, start + offset)),
    ...rest(end, `${formatNumber(items.length - end)} after these…`),
  ];
}
