/** So many characters are in sight at the start of a name, and so many more where it differs from those beside it. */
const headLength = 12;
const keptLength = 7;

/** The start, which is cut short if the name does not fit; the part that is kept; and the rest, which is cut first. */
function splitName(text: string, neighbours: string[]): [string, string, string] {
  const characters = [...text];
  const differences = neighbours
    .map((other) => [...other])
    .map((other) => characters.findIndex((character, at) => character !== other[at]))
    .filter((at) => at >= headLength);
  const from = Math.max(headLength, Math.min(characters.length - keptLength, ...differences));
  const part = (start: number, end?: number) => characters.slice(start, end).join("");
  return [part(0, from), part(from, from + keptLength), part(from + keptLength)];
}

/** Overloads and numbered copies start alike, so a name that does not fit keeps the part that tells it apart. */
export function Name({ text, neighbours }: { text: string; neighbours: string[] }) {
  const [start, kept, rest] = splitName(text, neighbours);
  return (
    <span class="mono outline-name">
      <span class="truncate">{start}</span>
      {kept}
      {rest && <span class="truncate outline-rest">{rest}</span>}
    </span>
  );
}
