import { FileCode } from "lucide-preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { SourceFile } from "spirv-inspector";
import { InstructionText } from "../../listing/tokens.tsx";
import { useQuery } from "../../state/query.ts";
import { useModule, useStore } from "../../state/store.ts";
import { Badge, Select, Spacer, Toolbar } from "../../ui/controls.tsx";
import { counted } from "../../ui/format.ts";
import { highlight, linesInComments } from "../../ui/highlight.ts";
import { Line, Numbered } from "../../ui/line.tsx";
import { Split } from "../../ui/split.tsx";
import { Await, Empty } from "../../ui/states.tsx";
import { VirtualList } from "../../ui/virtual-list.tsx";

/** The rows to draw: each line of the text or, if that is not embedded, each line that instructions name. */
function rowsOf(file: SourceFile) {
  const made = new Map<number, number[]>();
  for (const { line, instruction, count } of file.lines) {
    const instructions = made.get(line) ?? [];
    for (let offset = 0; offset < count; offset++) instructions.push(instruction + offset);
    made.set(line, instructions);
  }
  const texts = file.text?.split(/\r?\n/);
  const numbers = texts?.map((_, index) => index + 1) ?? [...made.keys()].sort((a, b) => a - b);
  return { made, texts, numbers, inComment: linesInComments(texts ?? []) };
}

function Made({ line, instructions }: { line: number | undefined; instructions: number[] }) {
  const { selection, selectInstruction } = useStore();
  const { instructionCount } = useModule();
  const current = instructions.indexOf(selection.value?.instruction ?? -1);
  const select = (row: number) => selectInstruction(instructions[row] ?? -1);
  if (line === undefined) return <Empty title="Select a line, or an instruction that has one" />;
  return (
    <Numbered upTo={instructionCount}>
      <h2 class="source-made">
        Line {line} made {counted(instructions.length, "instruction")}
      </h2>
      <VirtualList
        class="code-lines"
        label="Instructions from this line"
        count={instructions.length}
        rowHeight={20}
        reveal={current}
        onMove={select}
        row={(row) => (
          <Line number={instructions[row]} current={row === current} onClick={() => select(row)}>
            <InstructionText index={instructions[row] ?? 0} />
          </Line>
        )}
      />
    </Numbered>
  );
}

function File({ file, selectedLine }: { file: SourceFile; selectedLine: number | undefined }) {
  const { selectInstruction, selection } = useStore();
  const { made, texts, numbers, inComment } = useMemo(() => rowsOf(file), [file]);
  // A line that made nothing can be the current one, too.
  const [line, setLine] = useState(selectedLine);
  useLayoutEffect(() => setLine(selectedLine), [selection.value]);

  function choose(row: number, replace = false) {
    setLine(numbers[row]);
    const [first] = made.get(numbers[row] ?? 0) ?? [];
    if (first !== undefined) void selectInstruction(first, { replace });
  }

  function drawRow(row: number) {
    const number = numbers[row] ?? 0;
    const count = made.get(number)?.length;
    return (
      <Line
        number={number}
        current={number === line}
        data={{ "data-testid": "source-line" }}
        onClick={() => choose(row)}
      >
        <span class="source-count" title={count ? counted(count, "instruction") : undefined}>
          {count && <Badge tone="accent">{count > 999 ? "1k+" : count}</Badge>}
        </span>
        <span>
          {highlight(texts?.[row] ?? "", inComment[row]).map(({ kind, text, column }) => (
            <span key={column} class={`token-${kind}`}>
              {text}
            </span>
          ))}
        </span>
      </Line>
    );
  }

  const text = (
    <Numbered upTo={numbers.at(-1) ?? 0}>
      <VirtualList
        class="code-lines"
        label="Source lines"
        count={numbers.length}
        rowHeight={20}
        row={drawRow}
        reveal={numbers.indexOf(line ?? -1)}
        onMove={(row) => choose(row, true)}
      />
    </Numbered>
  );
  if (made.size === 0) return text;
  return (
    <Split
      vertical
      panes={[
        { name: "source", share: 68, content: text },
        { name: "made", share: 32, content: <Made line={line} instructions={made.get(line ?? -1) ?? []} /> },
      ]}
    />
  );
}

function NoSource() {
  return (
    <Empty icon={FileCode} title="This module does not say where it came from">
      Compile it with debug information to link each instruction to its source line:
      <pre class="source-commands">
        {"glslang -V -g shader.frag\ndxc -spirv -fspv-debug=vulkan-with-source …\nslangc -target spirv -g …"}
      </pre>
    </Empty>
  );
}

function Files({ files }: { files: SourceFile[] }) {
  const source = useStore().selection.value?.source;
  const options = files.flatMap(({ name, text, lines }, value) =>
    text || lines.length > 0 ? { value, label: name || "(unnamed)" } : [],
  );
  const [chosen, setChosen] = useState<number>();
  useLayoutEffect(() => source && setChosen(source.file), [source]);
  const index = (
    options.find(({ value }) => value === chosen) ??
    options.find(({ value }) => files[value]?.lines.length) ??
    options[0]
  )?.value;
  const file = files[index ?? -1];
  if (!file) return <NoSource />;
  return (
    <>
      <Toolbar>
        {options.length > 1 ? (
          <Select label="Source file" value={index} options={options} onChange={setChosen} />
        ) : (
          <strong class="truncate">{options[0]?.label}</strong>
        )}
        {file.language && <Badge>{file.language}</Badge>}
        <Spacer />
        {file.text === undefined && <span class="muted">Only its line numbers are embedded, not its text.</span>}
        {file.lines.length === 0 && <span class="muted">No instruction names a line of it.</span>}
      </Toolbar>
      <File key={index} file={file} selectedLine={source?.file === index ? source?.line : undefined} />
    </>
  );
}

export default function Source() {
  const files = useQuery((module) => module.ask("sources"));
  return <Await query={files}>{(value) => <Files files={value} />}</Await>;
}
