import type { Token } from "../../bindings/comparison.ts";
import { useQuery } from "../state/query.ts";
import { useStore } from "../state/store.ts";
import { counted } from "../ui/format.ts";
import { Link } from "../ui/links.tsx";

/** A line can hold a whole source file or a 16,000-entry table. The details panel and the Source view have the rest. */
export const mostTokens = 240;
const longestToken = 300;

const shorten = (text: string) =>
  text.length > longestToken ? `${text.slice(0, longestToken)}… (${counted(text.length, "character")})` : text;

interface Props {
  tokens: Token[];
  /** The line's instruction, to which Back returns after a link of it is followed. */
  instruction?: number;
  /** Ids are plain text, for a line of another module or one that is itself a link. */
  inert?: boolean;
  /** The token that the keyboard is on. */
  cursor?: number;
  /** The token of an inert line that is at fault. */
  marked?: number;
}

export function Tokens({ tokens, instruction, inert, cursor, marked }: Props) {
  const { selectId, hover, followed } = useStore();
  const hidden = tokens.slice(mostTokens).filter(({ kind }) => kind !== "punctuation").length;
  return (
    <span class="tokens">
      {tokens.slice(0, mostTokens).map(({ kind, text, id, differs }, index) => {
        if (kind === "punctuation" && id === undefined) return text;
        const stress = `${differs ? " differs" : ""}${index === marked ? " at-fault" : ""}`;
        if (id === undefined || inert) return <span class={`token-${kind}${stress}`}>{shorten(text)}</span>;
        const marks = `${id === hover.value || id === followed.value ? " lit" : ""}${index === cursor ? " cursor" : ""}`;
        return (
          <Link class={`token-${kind}${marks}`} id={id} skipTab onFollow={() => selectId(id, { from: instruction })}>
            {shorten(text)}
          </Link>
        );
      })}
      {hidden > 0 && ` … ${counted(hidden, "more operand")} in its details`}
    </span>
  );
}

/** One instruction of the module on show, coloured. */
export function InstructionText({ index, inert }: { index: number; inert?: boolean }) {
  const mode = useStore().listingMode.value;
  const lines = useQuery((module) => module.ask("listing", { start: index, count: 1, mode }), [index, mode]);
  return <Tokens tokens={lines.value?.[0]?.tokens ?? []} inert={inert} />;
}
