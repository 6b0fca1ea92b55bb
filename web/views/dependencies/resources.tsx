import { ChevronLeft, ChevronRight } from "lucide-preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Declaration } from "spirv-inspector";
import { useDeclared, useModule, useStore } from "../../state/store.ts";
import { Badge, Button, Filter, Toolbar } from "../../ui/controls.tsx";
import { formatNumber } from "../../ui/format.ts";
import { IdLink } from "../../ui/links.tsx";
import { type Column, faults, usageOf } from "./accesses.ts";
import { type Network, standInName } from "./network.ts";
import { slotOf } from "./picture.ts";
import { columnsState, dependenciesState, rowsState } from "./state.ts";

const rowsPerPage = 40;
const columnsPerPage = 8;

/** The page of a list that holds `wanted`, until the user turns to another. */
function usePage<Item>(state: typeof rowsState, items: Item[], size: number, wanted: number, noun: string) {
  const [turned, turn] = useDeclared(state, wanted);
  const last = Math.max(0, Math.ceil(items.length / size) - 1);
  const page = Math.min(last, turned.page ?? Math.floor(Math.max(wanted, 0) / size));
  const shown = items.slice(page * size, (page + 1) * size);
  const by = (step: number) => () => turn({ page: page + step });
  const pager = last > 0 && (
    <span class="resources-pager">
      <Button label={`Earlier ${noun}`} icon={ChevronLeft} iconOnly disabled={page === 0} onClick={by(-1)} />
      {formatNumber(page * size + 1)}–{formatNumber(page * size + shown.length)} of {formatNumber(items.length)} {noun}
      <Button label={`Later ${noun}`} icon={ChevronRight} iconOnly disabled={page === last} onClick={by(1)} />
    </span>
  );
  return [shown, pager] as const;
}

function Cell({ column: { index, entryPoint, accesses }, variable }: { column: Column; variable: Declaration }) {
  const store = useStore();
  const { resource, fault } = accesses.get(variable.id) ?? {};
  const usage = resource && usageOf(resource);
  const says = `${entryPoint.name} ${usage?.verb ?? "never uses"} %${variable.label}`;
  function explain() {
    store.entryPoint.value = index;
    void store.selectId(variable.id);
  }
  return (
    <td class={index === store.entryPoint.value ? "chosen" : undefined}>
      {(usage || fault) && (
        <button type="button" title={fault ? `${says}: it ${faults[fault].meaning}` : says} onClick={explain}>
          {usage && <Badge tone={usage.tone}>{usage.letters}</Badge>}
          {fault && <Badge tone={faults[fault].tone}>{fault}</Badge>}
          <span class="visually-hidden">: {says}</span>
        </button>
      )}
    </td>
  );
}

interface Props {
  network: Network;
  variables: Declaration[];
  columns: Column[];
}

/** Variables down the side and entry points across the top, with who reads and who writes. */
export function Resources({ network, variables, columns }: Props) {
  const { entryPoint, selection } = useStore();
  const { entryPoints } = useModule();
  const [{ filter }, choose] = useDeclared(dependenciesState);
  const selected = selection.value?.id;
  const matching = useMemo(() => {
    const words = filter.trim().replace(/^%/, "").toLowerCase();
    const textOf = (variable: Declaration) =>
      [variable.label, standInName(network, variable), variable.storageClass, slotOf(variable)].join(" ");
    return words ? variables.filter((variable) => textOf(variable).toLowerCase().includes(words)) : variables;
  }, [network, variables, filter]);
  const selectedRow = matching.findIndex(({ id }) => id === selected);
  const chosenColumn = columns.findIndex(({ index }) => index === entryPoint.value);
  const [rows, rowPager] = usePage(rowsState, matching, rowsPerPage, selectedRow, "variables");
  const [across, columnPager] = usePage(columnsState, columns, columnsPerPage, chosenColumn, "entry points");

  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // Not scrollIntoView, which would also scroll a page that embeds the element.
    const [list, row] = [scroller.current, scroller.current?.querySelector<HTMLElement>("tr[aria-current]")];
    if (!list || !row) return;
    const above = row.offsetTop - list.scrollTop;
    if (above < 2 * row.offsetHeight || above + row.offsetHeight > list.clientHeight) {
      list.scrollTop = row.offsetTop - list.clientHeight / 2;
    }
  }, [selected]);

  return (
    <>
      {(variables.length > 12 || columnPager) && (
        <Toolbar>
          <Filter label="Filter variables" value={filter} onChange={(text) => choose({ filter: text })} />
          {rowPager}
          {columnPager}
        </Toolbar>
      )}
      <div ref={scroller} class="scroll resources">
        <table aria-label="Resources by entry point">
          <thead>
            <tr>
              <th scope="col">Variable</th>
              <th scope="col">Storage and slot</th>
              {across.map(({ index, entryPoint: { name, model } }) => (
                <th key={index} scope="col" class={index === entryPoint.value ? "entry chosen" : "entry"}>
                  <button
                    type="button"
                    title={`${name} (${model})`}
                    aria-pressed={index === entryPoint.value}
                    onClick={() => (entryPoint.value = index)}
                  >
                    <span class="truncate">{name || "(no name)"}</span>
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((variable) => (
              <tr key={variable.id} aria-current={variable.id === selected || undefined}>
                <th scope="row" class="truncate">
                  <IdLink id={variable.id} label={variable.label} />{" "}
                  <span class="muted">{standInName(network, variable)}</span>
                </th>
                <td class="slot">
                  {variable.storageClass} <span class="muted">{slotOf(variable)}</span>
                </td>
                {across.map((column) => (
                  <Cell key={column.index} column={column} variable={variable} />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
        {rows.length === 0 && <p class="resources-note">No variable matches.</p>}
        {columns.length < entryPoints.length && (
          <p class="resources-note">
            These are {columns.length} of {formatNumber(entryPoints.length)} entry points. Select a variable to see
            those that use it.
          </p>
        )}
        {columns.some(({ complete }) => !complete) && (
          <p class="resources-note">The module has unknown instructions, so this table may be incomplete.</p>
        )}
        {columns.some(({ accessesComplete }) => !accessesComplete) && (
          <p class="resources-note">Some variables took too long to follow, and count as read and written.</p>
        )}
      </div>
    </>
  );
}
