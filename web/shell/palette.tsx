import { Search } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { SearchHit } from "spirv-inspector";
import { InstructionText } from "../listing/tokens.tsx";
import { useQuery } from "../state/query.ts";
import { useModule, useStore } from "../state/store.ts";
import { Badge, Spacer } from "../ui/controls.tsx";
import { Dialog } from "../ui/dialog.tsx";
import type { Command } from "./commands.ts";
import { focusListing } from "./input.ts";
import { Keys } from "./keys.tsx";

const mostHits = 60;

function matchingCommands(commands: Command[], query: string): Command[] {
  const words = query.replace(/^>/, "").toLowerCase().split(/\s+/);
  const matches = (label: string) =>
    words.every((word) => ` ${label.toLowerCase()}`.replaceAll(".", " ").includes(` ${word.replace(".", "")}`));
  return commands.filter(({ label }) => matches(label));
}

function Hit({ hit }: { hit: SearchHit }) {
  const holder = useModule().functions.findLast(
    ({ instruction, instructionCount }) =>
      instruction < hit.instruction && hit.instruction < instruction + instructionCount,
  );
  return (
    <>
      <span class="palette-kind">
        <Badge>{hit.kind}</Badge>
      </span>
      <span class="truncate">
        <InstructionText index={hit.instruction} inert />
      </span>
      <Spacer />
      {holder && <span class="palette-holder truncate">in %{holder.label}</span>}
    </>
  );
}

/** Searches the module and the commands at once. After `>` it searches only the commands. */
export function Palette({ commands }: { commands: Command[] }) {
  const { dialog, selectInstruction, singlePane, showView } = useStore();
  const [text, setText] = useState("");
  const [active, setActive] = useState(0);
  const [confirmed, setConfirmed] = useState(false);
  const list = useRef<HTMLDivElement>(null);
  const query = text.trim();
  const found = useQuery(
    async (module): Promise<(SearchHit | Command)[]> => {
      const hits = query === "" || query.startsWith(">") ? [] : await module.ask("search", query, { limit: mostHits });
      const exact = hits.filter(({ text }) => text.replace(/^%/, "") === query.replace(/^%/, ""));
      return [...exact, ...matchingCommands(commands, query), ...hits.filter((hit) => !exact.includes(hit))];
    },
    [query],
  );
  const choices = found.value ?? [];

  function choose(choice: SearchHit | Command | undefined) {
    if (!choice) return;
    dialog.value = undefined;
    if ("run" in choice) return choice.run();
    const root = list.current?.closest(".inspector");
    void selectInstruction(choice.instruction).then(() => focusListing(root));
    if (singlePane.value) showView("listing");
  }

  // Enter may come before the answer to what was typed, and must not take the answer to something else.
  useLayoutEffect(() => {
    if (!confirmed || found.pending) return;
    setConfirmed(false);
    choose(choices[active]);
  }, [confirmed, found.pending]);

  useLayoutEffect(() => {
    list.current?.children[active]?.scrollIntoView({ block: "nearest" });
  }, [active]);

  function onKeyDown(event: KeyboardEvent) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (by) setActive((active + by + choices.length) % Math.max(choices.length, 1));
    else if (event.key === "Enter") setConfirmed(true);
    else return;
    event.preventDefault();
  }

  return (
    <Dialog title="Search and commands" plain>
      <div class="palette-input">
        <Search aria-hidden="true" />
        <input
          role="combobox"
          aria-label="Search names, ids, opcodes and commands"
          aria-expanded={choices.length > 0}
          aria-controls="palette-choices"
          aria-activedescendant={choices[active] && `palette-choice-${active}`}
          placeholder="Search names, ids, opcodes and commands"
          spellcheck={false}
          autocapitalize="off"
          value={text}
          onInput={(event) => {
            setText(event.currentTarget.value);
            setActive(0);
          }}
          onKeyDown={onKeyDown}
        />
        <Keys keys="Esc" />
      </div>
      <div
        ref={list}
        id="palette-choices"
        class="palette-choices"
        role="listbox"
        aria-label="Results"
        hidden={choices.length === 0}
      >
        {choices.map((choice, index) => (
          // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the focus stays in the field
          <div
            key={index}
            id={`palette-choice-${index}`}
            class="row"
            role="option"
            aria-selected={index === active}
            onClick={() => choose(choice)}
          >
            {"run" in choice ? (
              <>
                <span class="palette-kind muted">{choice.group}</span>
                {choice.label}
                <Spacer />
                {choice.keys?.[0] && <Keys keys={choice.keys[0]} />}
              </>
            ) : (
              <Hit hit={choice} />
            )}
          </div>
        ))}
      </div>
      {found.value?.length === 0 && <p class="dialog-body muted">Nothing matches “{query}”.</p>}
    </Dialog>
  );
}
