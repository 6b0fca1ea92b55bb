import type { ListingLine } from "spirv-inspector";
import type { RemoteModule } from "../core/remote-module.ts";
import { useAsync } from "../state/query.ts";
import { useModule, useStore } from "../state/store.ts";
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
}

export function Tokens({ tokens, inert, cursor }: Props) {
  const { selectId, hover, followed } = useStore();
  return (
    <span class="tokens">
      {tokens.slice(0, mostTokens).map(({ kind, text, id }, index) => {
        if (kind === "punctuation" && id === undefined) return text;
        if (id === undefined || inert) return <span class={`token-${kind}`}>{shorten(text)}</span>;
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

/** One instruction, coloured, of the module on show or of another. */
export function InstructionText(props: { index: number; module?: RemoteModule; inert?: boolean }) {
  const shown = useModule();
  const module = props.module ?? shown;
  const mode = useStore().listingMode.value;
  const lines = useAsync(
    () => module.ask("listing", { start: props.index, count: 1, mode }),
    [module, props.index, mode],
  );
  return <Tokens tokens={lines.value?.[0]?.tokens ?? []} inert={props.inert || module !== shown} />;
}
