import { useCallback, useState } from "preact/hooks";
import type { Diagnostic, ListingLine } from "spirv-inspector";
import { useProblemsByInstruction, worstOf } from "../state/problems.ts";
import { useQuery } from "../state/query.ts";
import { useModule, useStore } from "../state/store.ts";
import { Line, Numbered } from "../ui/line.tsx";
import { Empty, Failed } from "../ui/states.tsx";
import { VirtualList } from "../ui/virtual-list.tsx";
import { useSameLine } from "./same-line.ts";
import { mostTokens, Tokens } from "./tokens.tsx";

/** Lines are fetched in whole pages, with one to spare on each side, so that scrolling rarely waits. */
const pageLength = 64;
/** Deeper lines would start off the screen. */
const deepestIndent = 24;

interface RowProps {
  line: ListingLine;
  selected: boolean;
  /** Whether it came from the source line of the selected one. */
  sameLine: boolean;
  cursor?: number;
  problems?: Diagnostic[];
}

function Row({ line, selected, sameLine, cursor, problems }: RowProps) {
  const { selectInstruction } = useStore();
  const opcode = line.tokens.find(({ kind }) => kind === "opcode")?.text;
  return (
    <Line
      number={line.instruction}
      current={selected}
      severity={problems && worstOf(problems)}
      title={problems?.map(({ message }) => message).join("\n")}
      data={{ "data-testid": "listing-line", "data-opcode": opcode, "data-same-line": sameLine || undefined }}
      instructions={() => [line.instruction]}
      onClick={() => selectInstruction(line.instruction)}
    >
      <span class="indent" style={{ "--depth": Math.min(line.depth, deepestIndent) }} />
      <Tokens tokens={line.tokens} cursor={cursor} instruction={line.instruction} />
    </Line>
  );
}

export function Listing() {
  const { selection, selectInstruction, selectId, listingMode } = useStore();
  const { instructionCount } = useModule();
  const mode = listingMode.value;
  const [firstPage, setFirstPage] = useState(0);
  const [lastPage, setLastPage] = useState(2);
  const onRange = useCallback((start: number, end: number) => {
    setFirstPage(Math.max(0, Math.floor(start / pageLength) - 1));
    setLastPage(Math.floor(end / pageLength) + 1);
  }, []);
  const lines = useQuery(
    (module) => {
      const start = Math.min(firstPage * pageLength, module.instructionCount);
      return module.ask("listing", { start, count: (lastPage + 1 - firstPage) * pageLength, mode });
    },
    [firstPage, lastPage, mode],
  );
  const lineAt = (index: number) => lines.value?.[index - (lines.value[0]?.instruction ?? 0)];
  const problems = useProblemsByInstruction();
  const isOnSameLine = useSameLine();

  const selected = selection.value;
  const [operand, setOperand] = useState<{ of: unknown; token: number }>();
  const cursor = operand?.of === selected ? operand?.token : undefined;

  function onKeyDown(event: KeyboardEvent) {
    const tokens = (selected && lineAt(selected.instruction)?.tokens) ?? [];
    const links = [...tokens.keys()].filter(
      (index) => index < mostTokens && tokens[index]?.id !== undefined && tokens[index].kind !== "result",
    );
    const at = cursor === undefined ? -1 : links.indexOf(cursor);
    if (event.altKey || links.length === 0) return;
    if (event.key === "ArrowRight" || event.key === "ArrowLeft") {
      const token = links.at(event.key === "ArrowRight" ? (at + 1) % links.length : Math.max(at, 0) - 1) ?? 0;
      setOperand({ of: selected, token });
    } else if (event.key === "Enter") {
      const id = tokens[cursor ?? links.at(-1) ?? 0]?.id;
      if (id !== undefined) void selectId(id);
    } else return;
    event.preventDefault();
  }

  if (lines.error !== undefined) return <Failed error={lines.error} retry={lines.retry} />;
  if (instructionCount === 0) return <Empty title="This module has a header and no instructions" />;
  return (
    <Numbered upTo={instructionCount}>
      <VirtualList
        class="code-lines"
        label="Instructions"
        count={instructionCount}
        rowHeight={20}
        reveal={selected?.instruction}
        revealKey={operand?.of === selected ? operand : selected}
        revealWithin={cursor === undefined ? ".tokens" : ".cursor"}
        onRange={onRange}
        onMove={(index) => selectInstruction(index, { replace: true })}
        onKeyDown={onKeyDown}
        row={(index) => {
          const line = lineAt(index);
          const isSelected = index === selected?.instruction;
          return (
            line && (
              <Row
                line={line}
                selected={isSelected}
                sameLine={isOnSameLine(index)}
                cursor={isSelected ? cursor : undefined}
                problems={problems.get(index)}
              />
            )
          );
        }}
      />
      <span class="visually-hidden" aria-live="polite">
        {selected?.text.slice(0, 200)}
      </span>
    </Numbered>
  );
}
