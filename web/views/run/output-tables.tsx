// A buffer or a vertex shader's output as typed tables. Only the page on show is decoded, so any size will do.
import { ChevronLeft, ChevronRight } from "lucide-preact";
import { useMemo } from "preact/hooks";
import { type RunOutput, type RunType, readValue } from "spirv-inspector";
import { lengthWithin, valueText } from "../../../bindings/run-text.ts";
import { NumberFields } from "../../running/number-fields.tsx";
import { debug } from "../../running/playhead.ts";
import type { Setup } from "../../running/runs.ts";
import { useDeclared, useStore } from "../../state/store.ts";
import { Button, Spacer } from "../../ui/controls.tsx";
import { formatNumber } from "../../ui/format.ts";
import { Link } from "../../ui/links.tsx";
import { usePaged } from "../../ui/paged.tsx";
import { type Member, membersOf } from "./members.ts";
import { outputsState } from "./state.ts";

/** A vector's components have a column each, as a struct's members do. */
const columnsOf = (element: RunType): Member[] =>
  element.kind === "vector" && element.count <= 4
    ? [..."xyzw".slice(0, element.count)].map((axis, at) => ({
        path: [axis],
        type: element.element,
        offset: at * element.stride,
      }))
    : membersOf(element);

const keyOf = ({ name, element = 0 }: RunOutput) => `output ${name} ${element}`;

function hasChanged({ bytes, before }: RunOutput, at: number, size: number): boolean {
  for (let byte = at; before && byte < Math.min(at + size, bytes.length); byte++)
    if (bytes[byte] !== before[byte]) return true;
  return false;
}

function Cell({ output, type, at }: { output: RunOutput; type: RunType; at: number }) {
  // A long array is cut short in a cell, so no more of it is read.
  const shortened = type.kind === "array" ? { ...type, count: Math.min(type.count, 17) } : type;
  const textIn = (bytes: Uint8Array) => valueText(type, readValue(shortened, bytes, at));
  const text = textIn(output.bytes);
  const old = output.before && hasChanged(output, at, type.size) ? textIn(output.before) : undefined;
  return <td class="mono">{old === undefined ? text : <mark title={`Was ${old}`}>{text}</mark>}</td>;
}

interface ArrayProps extends Member {
  setup: Setup;
  output: RunOutput;
  type: Extract<RunType, { element: unknown }>;
}

function ArrayTable({ setup, output, path, type, offset }: ArrayProps) {
  const store = useStore();
  const name = path.join(".");
  const key = `${keyOf(output)} ${name}`;
  const { element, stride } = type;
  const length = lengthWithin(type, offset, output.bytes.length);
  const changes = useMemo(() => {
    let [first, count] = [0, 0];
    for (let index = length; output.before && index-- > 0; ) {
      if (hasChanged(output, offset + index * stride, element.size)) [first, count] = [index, count + 1];
    }
    return { first, count };
  }, [output]);
  const across = "width" in element && output.kind !== "output" ? 8 : 1;
  const pageLength = across > 1 ? 64 : 16;
  const [{ starts }, set] = useDeclared(outputsState);
  const setStart = (first = 0) => set({ starts: { ...starts, [key]: Math.max(0, first) } });
  const wanted = Math.max(0, Math.min(starts[key] ?? changes.first - (changes.first % pageLength), length - 1));
  const start = wanted - (wanted % across);
  const rows = Array.from(
    { length: Math.ceil(Math.min(pageLength, length - start) / across) },
    (_, row) => start + row * across,
  );
  const [members, moreMembers] = usePaged(columnsOf(element), 32, `columns of ${key}`);
  const columns =
    across > 1
      ? Array.from({ length: Math.min(across, length) }, (_, at) => ({
          path: [`+${at}`],
          type: element,
          offset: at * stride,
        }))
      : members;
  const vertices = setup.given.vertices ?? 3;

  return (
    <>
      <div class="run-heading">
        {name && <strong class="mono truncate">{name}</strong>}
        <span class="muted">
          {formatNumber(length)} × {element.name}
          {output.before && `, ${formatNumber(changes.count)} changed`}
        </span>
        <Spacer />
        {length > pageLength && (
          <span class="run-numbers">
            <Button
              label="Earlier elements"
              icon={ChevronLeft}
              iconOnly
              disabled={start === 0}
              onClick={() => setStart(start - pageLength)}
            />
            <NumberFields label="First element shown" values={[start]} onChange={([first]) => setStart(first)} />
            <Button
              label="Later elements"
              icon={ChevronRight}
              iconOnly
              disabled={start + pageLength >= length}
              onClick={() => setStart(start + pageLength)}
            />
          </span>
        )}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard */}
      <div class="run-table" tabIndex={0}>
        <table class="table" aria-label={name || output.name}>
          <thead>
            <tr>
              <th>{output.kind === "output" ? "Vertex" : "Index"}</th>
              {columns.map((column) => (
                <th key={column.offset} title={column.type.name}>
                  {column.path.join(".") || "Value"}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((index) => (
              <tr key={index}>
                <th scope="row">
                  {output.kind === "output" ? (
                    <Link onFollow={() => debug(store, setup, [index % vertices, Math.floor(index / vertices), 0])}>
                      {index}
                    </Link>
                  ) : (
                    index
                  )}
                </th>
                {columns.slice(0, across > 1 ? length - index : undefined).map((column) => (
                  <Cell
                    key={column.offset}
                    output={output}
                    type={column.type}
                    at={offset + index * stride + column.offset}
                  />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {moreMembers}
    </>
  );
}

export function OutputTables({ setup, output }: { setup: Setup; output: RunOutput }) {
  const [members, more] = usePaged(
    useMemo(() => membersOf(output.type), [output]),
    30,
    keyOf(output),
  );
  const lone = members.filter(({ type }) => type.kind !== "array");
  return (
    <>
      {lone.length > 0 && (
        <table class="table run-members" aria-label={output.name}>
          <tbody>
            {lone.map(({ path, type, offset }) => (
              <tr key={path.join(".")}>
                <td class="mono">{path.join(".")}</td>
                <td class="muted">{type.name}</td>
                <Cell output={output} type={type} at={offset} />
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {members.map(
        (member) =>
          member.type.kind === "array" && (
            <ArrayTable key={member.path.join(".")} setup={setup} output={output} {...member} type={member.type} />
          ),
      )}
      {more}
    </>
  );
}
