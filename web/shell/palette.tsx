import { Search } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { SearchHit } from "spirv-inspector";
import { detailsState } from "../details/state.ts";
import { ChoiceText } from "../search/choice.tsx";
import { type Choice, useResults } from "../search/results.ts";
import { messageOf } from "../state/notices.ts";
import { prefixes, takeFirstQuery } from "../state/search.ts";
import { type Store, useStore } from "../state/store.ts";
import type { Command } from "../ui/command.ts";
import { Dialog } from "../ui/dialog.tsx";
import { counted } from "../ui/format.ts";
import { Keys } from "../ui/keys.tsx";
import { VirtualList } from "../ui/virtual-list.tsx";
import { focusListing } from "./input.ts";
import { viewIsWide, visiblePanes } from "./layout.ts";

const rowHeight = 32;
const rowsInSight = 12;
const label = "Search names, ids, opcodes, operands and commands";

/** Selects a hit where the user can see it. */
async function reveal(store: Store, { instruction, member }: SearchHit) {
  if (!(await store.selectInstruction(instruction))) return;
  if (member !== undefined) store.setState(detailsState, { part: "facts", member, memberOf: instruction });
  if (visiblePanes(store).includes("listing") || store.bare.value) return;
  store.listingOpen.value = true;
  if (store.singlePane.value) store.showView("listing");
  else if (viewIsWide(store)) store.showView("overview");
}

/** Searches the module and the commands at once. */
export function Palette({ commands }: { commands: Command[] }) {
  const store = useStore();
  const [text, setText] = useState(() => takeFirstQuery(store));
  const [active, setActive] = useState(0);
  const [firstDrawn, setFirstDrawn] = useState(0);
  const [confirmed, setConfirmed] = useState(false);
  const field = useRef<HTMLInputElement>(null);
  const query = text.trim();
  const { count, pending, error, at } = useResults(commands, query, firstDrawn);

  function choose(choice: Choice) {
    store.dialog.value = undefined;
    if ("run" in choice) return choice.run();
    // A function is chosen for the view on show, which stays.
    if (query.startsWith(prefixes.functions)) return void store.selectInstruction(choice.instruction);
    const root = field.current?.closest(".inspector");
    void reveal(store, choice).then(() => focusListing(root));
  }

  // Enter may come before the answer to what was typed, and must not take the answer to something else.
  const chosen = pending ? undefined : at(active);
  useLayoutEffect(() => {
    if (!confirmed || pending || (count > 0 && !chosen)) return;
    setConfirmed(false);
    if (chosen) choose(chosen);
  }, [confirmed, pending, chosen]);

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const leap = { PageDown: rowsInSight, PageUp: -rowsInSight }[event.key];
    if (step) setActive((active + step + count) % Math.max(count, 1));
    else if (leap) setActive(Math.max(0, Math.min(count - 1, active + leap)));
    else if (event.key === "Enter") setConfirmed(true);
    else return;
    event.preventDefault();
  }

  function drawRow(index: number) {
    const choice = at(index);
    if (!choice) return null;
    return (
      // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the focus stays in the field
      <div
        id={`palette-choice-${index}`}
        class="row"
        role="option"
        aria-selected={index === active}
        aria-posinset={index + 1}
        aria-setsize={count}
        onClick={() => choose(choice)}
      >
        <ChoiceText choice={choice} />
      </div>
    );
  }

  const summary = count > 0 ? counted(count, "result") : `Nothing matches “${query}”.`;
  return (
    <Dialog title="Search and commands" plain>
      <div class="palette-input">
        <Search aria-hidden="true" />
        <input
          ref={field}
          role="combobox"
          aria-label={label}
          aria-expanded={count > 0}
          aria-controls="palette-choices"
          aria-activedescendant={at(active) && `palette-choice-${active}`}
          placeholder={label}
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
      {count > 0 && (
        <div
          class="palette-choices"
          aria-busy={pending || undefined}
          style={{ height: Math.min(count, rowsInSight) * rowHeight * store.scale.value }}
        >
          <VirtualList
            listbox="palette-choices"
            label="Results"
            count={count}
            rowHeight={rowHeight}
            row={drawRow}
            reveal={active}
            revealKey={query}
            onRange={setFirstDrawn}
          />
        </div>
      )}
      <p class="palette-foot">
        <span role="status">
          {error !== undefined ? messageOf(error) : pending ? <span class="loading">Searching…</span> : summary}
        </span>
        <span>
          <Keys keys={prefixes.functions} /> functions <Keys keys={prefixes.commands} /> commands
        </span>
      </p>
    </Dialog>
  );
}
