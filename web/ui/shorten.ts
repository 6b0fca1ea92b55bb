// Cuts names that are too long for their place.

/** Keeps both ends, since mangled and numbered names differ at either. */
export function shorten(text: string, longest: number): string {
  const tail = Math.min(6, Math.floor(longest / 3));
  return text.length > longest ? `${text.slice(0, longest - tail - 1)}…${text.slice(text.length - tail)}` : text;
}

function sharedStart(a: string, b = ""): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** Keeps the start of a name, and a stretch that holds the character at `index`. */
function shortenAround(name: string, index: number, longest: number): string {
  const head = Math.floor(longest / 4);
  const room = longest - head - 1;
  const start = index - Math.floor(room / 3);
  const rest = start + room >= name.length ? name.slice(-room) : `${name.slice(start, start + room - 1)}…`;
  return `${name.slice(0, head)}…${rest}`;
}

/**
 * Gives a function that cuts each of these names somewhere other than where it differs from the one most like it.
 * Names that no single cut tells apart stay whole.
 */
export function shortenApart(names: Iterable<string>, longest: number): (name: string) => string {
  const sorted = [...new Set([...names].filter((name) => name.length > longest))].sort();
  const owners = new Map<string, string[]>();
  sorted.forEach((name, at) => {
    const differsAt = Math.max(sharedStart(name, sorted[at - 1]), sharedStart(name, sorted[at + 1]));
    const plain = shorten(name, longest);
    const cut = differsAt < plain.indexOf("…") ? plain : shortenAround(name, differsAt, longest);
    owners.get(cut)?.push(name) ?? owners.set(cut, [name]);
  });
  const cuts = new Map([...owners].flatMap(([cut, [name, other]]) => (other === undefined ? [[name, cut]] : [])));
  return (name) => cuts.get(name) ?? name;
}
