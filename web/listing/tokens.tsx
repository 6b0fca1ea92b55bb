import type { ListingLine } from "spirv-inspector";

import { useQuery } from "../state/query.ts";
import { useStore } from "../state/store.ts";
import { Link } from "../ui/links.tsx";

/** A line can hold a whole source file or a 16,000-entry table. The details panel and the Source view have the rest. */
const mostTokens = 240;
const longestToken = 300;

const shorten = (text: string) => (text.length > longestToken ? `${text.slice(0, longestToken)}…` : text);

interface Props {
  tokens: ListingLine["tokens"];
  /** Ids are plain text, for a line of another module or one that is itself a link. */
  inert?: boolean;
  /** The token that the keyboard is on. */
  cursor?: number;
  /** Another version of an inert line. Tokens that it lacks are marked. */
  against?: ListingLine["tokens"];
}

export function Tokens({ tokens, inert, cursor, against }: Props) {
  const { selectId, hover, followed } = useStore();
  const known = against && new Set(against.map(({ text }) => text));
  return (
    <span class="tokens">
      {tokens.slice(0, mostTokens).map(({ kind, text, id }, index) => {
        if (kind === "punctuation" && id === undefined) return text;
        const differs = known && !known.has(text) ? " differs" : "";
        if (id === undefined || inert) return <span class={`token-${kind}${differs}`}>{shorten(text)}</span>;
        const marks = `${id === hover.value || id === followed.value ? " lit" : ""}${index === cursor ? " cursor" : ""}`;
        return (
          <Link class={`token-${kind}${marks}`} id={id} skipTab onFollow={() => selectId(id)}>
            {shorten(text)}
          </Link>
        );
      })}
      {tokens.length > mostTokens && " …"}
    </span>
  );
}

/** One instruction of the module on show, coloured. */
export function InstructionText({ index, inert }: { index: number; inert?: boolean }) {
  const mode = useStore().listingMode.value;
  const lines = useQuery((module) => module.ask("listing", { start: index, count: 1, mode }), [index, mode]);
  return <Tokens tokens={lines.value?.[0]?.tokens ?? []} inert={inert} />;
}
