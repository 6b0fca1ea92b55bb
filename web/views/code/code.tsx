import { CircleCheck, Download, Plug, TriangleAlert } from "lucide-preact";
import { useCallback, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useQuery } from "../../state/query.ts";
import { useStore, useWork } from "../../state/store.ts";
import { Button, Spacer, Toolbar } from "../../ui/controls.tsx";
import { CopyButton } from "../../ui/copy-button.tsx";
import { download, stem } from "../../ui/download.ts";
import { formatNumber } from "../../ui/format.ts";
import { Numbered } from "../../ui/line.tsx";
import { IdLink, Sentence } from "../../ui/links.tsx";
import { Await } from "../../ui/states.tsx";
import { VirtualList } from "../../ui/virtual-list.tsx";
import { CodeLine } from "./code-line.tsx";
import { Bindings, Unsupported } from "./notes.tsx";
import { Program } from "./program.ts";

const charactersPerFrame = 1500;
/** The rest of a line is not coloured, and costs little. */
const longestWeighed = 400;

function WhyHoisted({ id }: { id: number }) {
  const value = useQuery(async (module) => {
    const definition = await module.ask("definition", id);
    const holder = definition === undefined ? undefined : (await module.ask("instruction", definition)).function;
    return holder === undefined
      ? undefined
      : (await module.ask("values", holder, { rule: "minimal" })).find((found) => found.id === id);
  }).value;
  if (!value) return null;
  return (
    <p class="floating code-reason" role="status">
      <IdLink id={id} label={value.label} skipTab /> is hoisted: <Sentence text={value.reason} />
    </p>
  );
}

function Lines({ program }: { program: Program }) {
  const { selection, selectInstruction, hover, followed, singlePane } = useStore();
  const selected = selection.value;
  const [line, setLine] = useState<number>();
  // An instruction may be stated on several lines, and the view must not jump away from the one that was chosen.
  const chosen = useRef<number | undefined>(undefined);
  useLayoutEffect(() => {
    if (selected?.instruction !== chosen.current || !selected) setLine(selected && program.lineOf(selected));
    chosen.current = undefined;
  }, [selected, program]);

  const traced = [hover.value, followed.value].find((id) => program.isHoisted(id));
  const life = useMemo(() => (traced === undefined ? undefined : program.lifeOf(traced)), [program, traced]);

  // While this stays the same function, the lines that are on screen already are not drawn again.
  const choose = useCallback(
    (index: number, instruction = program.line(index).spans[0]?.instruction, replace = false) => {
      setLine(index);
      chosen.current = instruction;
      if (instruction !== undefined) void selectInstruction(instruction, { replace });
    },
    [program],
  );

  return (
    <Numbered upTo={program.lineCount}>
      <VirtualList
        class="code-lines wgsl"
        label="WGSL"
        count={program.lineCount}
        rowHeight={20}
        weigh={(index) => Math.min(program.lengthOf(index), longestWeighed) / charactersPerFrame}
        reveal={line}
        onMove={(index) => choose(index, undefined, true)}
        row={(index) => (
          <CodeLine program={program} index={index} current={index === line} life={life} onChoose={choose} />
        )}
      />
      <div class="code-foot">
        {/* Beside the listing, the details already give a selected value's reason. */}
        {life && (life.id === hover.value || singlePane.value) && <WhyHoisted key={life.id} id={life.id} />}
      </div>
    </Numbered>
  );
}

function Translation({ program }: { program: Program }) {
  const { name } = useWork();
  const { code, unsupported, resources, hostNotes } = program.wgsl;
  const [notes, setNotes] = useState<"unsupported" | "bindings" | undefined>("unsupported");
  const toggle = (which: typeof notes) => ({
    pressed: notes === which,
    onClick: () => setNotes(notes === which ? undefined : which),
  });
  return (
    <>
      <Toolbar>
        {unsupported.length === 0 ? (
          <span class="code-complete">
            <CircleCheck aria-hidden="true" /> Complete WGSL
          </span>
        ) : (
          <Button
            label={`${formatNumber(unsupported.length)} unsupported`}
            title="What WGSL cannot express is printed as pseudo-code"
            icon={TriangleAlert}
            {...toggle("unsupported")}
          />
        )}
        <Spacer />
        {resources.length + hostNotes.length > 0 && <Button label="Bindings" icon={Plug} {...toggle("bindings")} />}
        <CopyButton label="Copy" text={code} />
        <Button
          label="Download .wgsl"
          icon={Download}
          iconOnly
          onClick={() => download(`${stem(name)}.wgsl`, code, "text/wgsl")}
        />
      </Toolbar>
      {notes === "unsupported" && unsupported.length > 0 && <Unsupported refusals={program.refusals} />}
      {notes === "bindings" && <Bindings resources={resources} hostNotes={hostNotes} />}
      <Lines program={program} />
    </>
  );
}

export default function Code() {
  const program = useQuery(async (module) => Program.of(await module.ask("toWgsl"), module.instructionCount));
  return <Await query={program}>{(value) => <Translation program={value} />}</Await>;
}
