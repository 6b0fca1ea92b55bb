import { ChevronDown, ChevronRight } from "lucide-preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { declareViewState } from "../state/declared.ts";
import { listOf, text } from "../state/fields.ts";
import { useQuery } from "../state/query.ts";
import { useDeclared, useStore } from "../state/store.ts";
import { Filter, Spacer, Toolbar } from "../ui/controls.tsx";
import { formatNumber } from "../ui/format.ts";
import { Await, Empty } from "../ui/states.tsx";
import { VirtualList } from "../ui/virtual-list.tsx";
import { type Group, groupsFoldedAtFirst, type Item, outlineGroups } from "./groups.ts";
import { Name } from "./name.tsx";

const outlineState = declareViewState("outline", { filter: text(), folded: listOf(text(), groupsFoldedAtFirst) });

function Tree({ groups, filter }: { groups: Group[]; filter: string }) {
  const { selection, selectInstruction, pane } = useStore();
  const [{ folded }, set] = useDeclared(outlineState);
  const isOpen = (title: string) => filter !== "" || !folded.includes(title);
  const rows = useMemo(
    () =>
      groups.flatMap(({ title, items }): (Group | Item)[] => {
        const matching = filter ? items.filter(({ text }) => text.toLowerCase().includes(filter)) : items;
        return matching.length === 0 ? [] : [{ title, items: matching }, ...(isOpen(title) ? matching : [])];
      }),
    [groups, filter, folded.join()],
  );

  const { instruction, function: holder } = selection.value ?? {};
  const current = rows.findIndex(
    (row) => "text" in row && (row.instruction === instruction || (holder !== undefined && row.id === holder)),
  );
  // The keyboard also stops on headings, where the selection cannot.
  const [heading, setHeading] = useState<number>();
  useLayoutEffect(() => setHeading(undefined), [current, filter]);

  function activate(index: number) {
    const row = rows[index];
    if (!row) return;
    setHeading("title" in row ? index : undefined);
    if ("title" in row) {
      set({
        folded: folded.includes(row.title) ? folded.filter((title) => title !== row.title) : [...folded, row.title],
      });
    } else {
      void selectInstruction(row.instruction);
      pane.value = "listing";
    }
  }

  function move(index: number) {
    const row = rows[index];
    setHeading(row && "title" in row ? index : undefined);
    if (row && "text" in row) void selectInstruction(row.instruction, { replace: true });
  }

  function drawRow(index: number) {
    const row = rows[index];
    if (!row) return null;
    const shared = { type: "button", tabIndex: -1, onClick: () => activate(index) } as const;
    if ("title" in row) {
      const Chevron = isOpen(row.title) ? ChevronDown : ChevronRight;
      return (
        <button
          {...shared}
          class="row outline-heading caption"
          aria-expanded={isOpen(row.title)}
          data-cursor={index === heading || undefined}
        >
          <Chevron aria-hidden="true" />
          {row.title}
          <Spacer />
          <span class="outline-note">{formatNumber(row.items.length)}</span>
        </button>
      );
    }
    const neighbours = [rows[index - 1], rows[index + 1]].flatMap((other) =>
      other && "text" in other ? other.text : [],
    );
    const description = [row.text, row.note].join(" ").trim();
    return (
      <button
        {...shared}
        class="row outline-item"
        aria-current={index === current || undefined}
        aria-label={description}
        title={description}
      >
        <Name text={row.text} neighbours={neighbours} /> <span class="outline-note">{row.note}</span>
      </button>
    );
  }

  if (rows.length === 0) return <Empty title={filter ? "Nothing matches" : "No declarations"} />;
  return (
    <VirtualList
      class="outline"
      label="Declarations"
      count={rows.length}
      rowHeight={25}
      row={drawRow}
      reveal={heading ?? current}
      onMove={move}
      onKeyDown={(event) =>
        event.key === "Enter" && event.target === event.currentTarget && activate(heading ?? current)
      }
    />
  );
}

export function Outline() {
  const [{ filter }, set] = useDeclared(outlineState);
  const groups = useQuery(outlineGroups);
  return (
    <>
      <Toolbar>
        <Filter label="Filter the outline" value={filter} onChange={(filter) => set({ filter })} />
      </Toolbar>
      <Await query={groups}>{(value) => <Tree groups={value} filter={filter.trim().toLowerCase()} />}</Await>
    </>
  );
}
