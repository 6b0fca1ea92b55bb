import { Download, FileCode } from "lucide-preact";
import { useMemo } from "preact/hooks";
import type { SourceFile } from "spirv-inspector";
import { InstructionText } from "../../listing/tokens.tsx";
import { useQuery } from "../../state/query.ts";
import { sourceState } from "../../state/source-line.ts";
import { useModule, useStore } from "../../state/store.ts";
import { useChosenLine } from "../../ui/chosen-line.ts";
import { Badge, Button, Select, Spacer, Toolbar } from "../../ui/controls.tsx";
import { download } from "../../ui/download.ts";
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
          <Line
            number={instructions[row]}
            current={row === current}
            instructions={() => instructions.slice(row, row + 1)}
            onClick={() => select(row)}
          >
            <InstructionText index={instructions[row] ?? 0} />
          </Line>
        )}
      />
    </Numbered>
  );
}

interface FileProps {
  file: SourceFile;
  line: number | undefined;
  /** With the first instruction that the line made, if it made any. */
  onChoose(line: number, instruction: number | undefined, replace: boolean): void;
}

function File({ file, line, onChoose }: FileProps) {
  const { made, texts, numbers, inComment } = useMemo(() => rowsOf(file), [file]);

  function choose(row: number, replace = false) {
    const number = numbers[row] ?? 0;
    onChoose(number, made.get(number)?.[0], replace);
  }

  function drawRow(row: number) {
    const number = numbers[row] ?? 0;
    const count = made.get(number)?.length;
    return (
      <Line
        number={number}
        current={number === line}
        data={{ "data-testid": "source-line" }}
        instructions={() => made.get(number) ?? []}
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

function remarkOn({ text, lines, unmatched }: SourceFile) {
  if (unmatched) {
    return "These line numbers cannot be matched with the embedded text, so none of it is quoted. After #line, a number can stand for several lines, or depend on a macro.";
  }
  if (text === undefined) return "Only its line numbers are embedded, not its text.";
  return lines.length === 0 ? "No instruction names a line of it." : undefined;
}

function Files({ files }: { files: SourceFile[] }) {
  const { source, statedSource } = useStore().selection.value ?? {};
  const [chosen, choose] = useChosenLine(sourceState);
  const options = files.flatMap(({ name, text, lines, unmatched }, value) =>
    text || lines.length > 0 ? { value, label: `${name || "(unnamed)"}${unmatched ? " (unmatched lines)" : ""}` } : [],
  );
  const index = (
    options.find(({ value }) => value === (chosen.file ?? source?.file)) ??
    options.find(({ value }) => files[value]?.lines.length) ??
    options[0]
  )?.value;
  const file = files[index ?? -1];
  if (!file) return <NoSource />;
  const selectedLine = source?.file === index ? source?.line : undefined;
  const line = chosen.line ?? selectedLine;
  const isRenumbered =
    statedSource &&
    line === selectedLine &&
    line !== undefined &&
    (statedSource.line !== line || statedSource.file !== file.name);
  const remark = remarkOn(file);
  return (
    <>
      <Toolbar>
        {options.length > 1 ? (
          <Select
            label="Source file"
            value={index}
            options={options}
            onChange={(file) => choose({ file, line: undefined })}
          />
        ) : (
          <strong class="truncate" title={file.name}>
            {options[0]?.label}
          </strong>
        )}
        {file.language && <Badge>{file.language}</Badge>}
        <Spacer />
        {isRenumbered && (
          <span class="muted truncate">
            The compiler calls this line{" "}
            {statedSource.file === file.name ? statedSource.line : `${statedSource.file}:${statedSource.line}`}
          </span>
        )}
        {file.text !== undefined && (
          <Button
            label="Download"
            icon={Download}
            iconOnly
            onClick={() => download(file.name.split(/[/\\]/).at(-1) || "source.txt", file.text ?? "", "text/plain")}
          />
        )}
      </Toolbar>
      {remark && <p class="source-made muted">{remark}</p>}
      <File
        key={index}
        file={file}
        line={line}
        onChoose={(line, instruction, replace) => choose({ file: index, line }, instruction, replace)}
      />
    </>
  );
}

export default function Source() {
  const files = useQuery((module) => module.ask("sources"));
  return <Await query={files}>{(value) => <Files files={value} />}</Await>;
}
