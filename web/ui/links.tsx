import type { ComponentChildren } from "preact";
import type { RemoteModule } from "../core/remote-module.ts";
import { useQuery } from "../state/query.ts";
import { useStore } from "../state/store.ts";

interface LinkProps {
  onFollow(): void;
  children: ComponentChildren;
  class?: string;
  /** Gives the link this id's hover card. */
  id?: number;
  /** Lights the id up without a card. */
  noCard?: boolean;
  /** For links in long lists, which have their own keys. */
  skipTab?: boolean;
}

/** A link within the module. An anchor, unlike a button, wraps and is copied with the text around it. */
export function Link({ onFollow, children, id, noCard, skipTab, class: className }: LinkProps) {
  function follow(event: MouseEvent) {
    event.preventDefault();
    event.stopPropagation();
    onFollow();
  }
  return (
    // biome-ignore lint/a11y/useValidAnchor: see above
    <a
      href="#"
      class={className}
      data-spirv-id={id}
      data-no-card={noCard ? "" : undefined}
      tabIndex={skipTab ? -1 : undefined}
      draggable={false}
      onClick={follow}
    >
      {children}
    </a>
  );
}

/** `%label`, leading to its definition. Without `label`, it asks the module. */
export function IdLink({ id, label, skipTab }: { id: number; label?: string; skipTab?: boolean }) {
  const { selectId } = useStore();
  const found = useQuery(async (module) => label ?? (await module.ask("labels", [id]))[0], [id, label]);
  return (
    <Link class="id" id={id} skipTab={skipTab} onFollow={() => selectId(id)}>
      %{label ?? (found.pending ? id : found.value)}
    </Link>
  );
}

/** A chain of ids, such as a call path. */
export function IdPath({ ids, separator = " → " }: { ids: number[]; separator?: string }) {
  return (
    <span class="id-path">
      {ids.map((id, index) => (
        <>
          {index > 0 && separator}
          <IdLink id={id} />
        </>
      ))}
    </span>
  );
}

interface SentenceProps {
  text: string;
  /** For a sentence about another module than the one on show. */
  about?: { module: RemoteModule; follow(id: number): void };
}

/** A sentence from the core, with each `%label` in it as a link. */
export function Sentence({ text, about }: SentenceProps) {
  const parts = text.split(/(%\w+)/);
  const ids = useQuery(
    async (shown) => {
      const module = about?.module ?? shown;
      const labels = [...new Set(parts.filter((_, index) => index % 2 === 1))];
      const found = await Promise.all(labels.map((label) => module.ask("idOf", label.slice(1))));
      return new Map(labels.map((label, index) => [label, found[index]]));
    },
    [text, about?.module],
  );
  return (
    <span class="sentence">
      {parts.map((part, index) => {
        if (index % 2 === 0) return part === " -> " ? " → " : part;
        const id = ids.value?.get(part);
        if (id === undefined) return <code>{part}</code>;
        if (!about) return <IdLink id={id} label={part.slice(1)} />;
        return (
          <Link class="id" onFollow={() => about.follow(id)}>
            {part}
          </Link>
        );
      })}
    </span>
  );
}
