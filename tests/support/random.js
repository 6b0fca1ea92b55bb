/** A seeded source of choices, so that a failing property test can be run again. */
export function seeded(seed) {
  let state = seed >>> 0;
  // A Weyl sequence through MurmurHash3's finaliser.
  const word = () => {
    state = (state + 0x9e3779b9) >>> 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return (mixed ^ (mixed >>> 16)) >>> 0;
  };
  const below = (limit) => word() % limit;
  return {
    word,
    below,
    chance: (probability) => word() / 2 ** 32 < probability,
    pick: (items) => items[below(items.length)],
    shuffled: (items) =>
      items
        .map((item) => [word(), item])
        .sort(([a], [b]) => a - b)
        .map(([, item]) => item),
  };
}
