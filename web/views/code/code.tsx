import { CircleCheck, Download, Plug, SlidersHorizontal, TriangleAlert } from "lucide-preact";
import { useCallback, useMemo } from "preact/hooks";
import type { SpirvError, WgslOptions } from "spirv-inspector";
import { useQuery } from "../../state/query.ts";
import { useDeclared, useStore, useWork } from "../../state/store.ts";
import { useChosenLine } from "../../ui/chosen-line.ts";
import { Button, Spacer, Toolbar } from "../../ui/controls.tsx";
import { CopyButton } from "../../ui/copy-button.tsx";
import { download, stem } from "../../ui/download.ts";
import { formatNumber } from "../../ui/format.ts";
import { Numbered } from "../../ui/line.tsx";
import { IdLink, Sentence } from "../../ui/links.tsx";
import { Await } from "../../ui/states.tsx";
import { VirtualList } from "../../ui/virtual-list.tsx";
import { Account } from "./account.tsx";
import { CodeLine } from "./code-line.tsx";
import { Bindings, Unsupported } from "./notes.tsx";
import { hasOptions, Options, UnsuitableOptions } from "./options.tsx";
import { Program } from "./program.ts";
import { codeLineState, codeState, wgslSetting } from "./state.ts";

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
  const { selection, hover, followed, singlePane } = useStore();
  const selected = selection.value?.instruction;
  const explanation = useQuery(
    async (module) => (selected === undefined ? undefined : module.ask("explainWgsl", selected, program.options)),
    [selected, program.options],
  );
  const { statedBy, unsupported } = explanation.value ?? {};
  const marked = useMemo(() => (statedBy === undefined ? [] : program.linesOf(statedBy)), [program, statedBy]);
  const [chosen, chooseLine] = useChosenLine(codeLineState);
  // Until the selection has been explained, `marked` is still about the one before.
  const line = chosen.line ?? (explanation.pending ? undefined : marked[0]);

  const traced = [hover.value, followed.value].find((id) => program.isHoisted(id));
  const life = useMemo(() => (traced === undefined ? undefined : program.lifeOf(traced)), [program, traced]);

  // While this stays the same function, the lines that are on screen already are not drawn again.
  const choose = useCallback(
    (index: number, instruction = program.line(index).spans[0]?.instruction, replace = false) =>
      void chooseLine({ line: index }, instruction, replace),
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
        revealKey={explanation.value}
        revealWithin=".in-selected, .tokens:not(:has(.in-selected))"
        onMove={(index) => choose(index, undefined, true)}
        row={(index) => {
          const ofSelection = marked.includes(index) && { marked: statedBy, refusal: unsupported };
          return (
            <CodeLine
              program={program}
              index={index}
              current={index === line}
              life={life}
              onChoose={choose}
              {...ofSelection}
            />
          );
        }}
      />
      <div class="code-foot">
        {/* Beside the listing, the details already give a selected value's reason. */}
        {life && (life.id === hover.value || singlePane.value) && <WhyHoisted key={life.id} id={life.id} />}
      </div>
      {explanation.value && (
        <Account
          explanation={explanation.value}
          lines={marked}
          onNextLine={() => chooseLine({ line: marked[(marked.indexOf(line ?? -1) + 1) % marked.length] })}
        />
      )}
    </Numbered>
  );
}

function Translation({ program, problem }: { program: Program; problem?: string }) {
  const { name } = useWork();
  const { code, unsupported, resources, hostNotes } = program.wgsl;
  const { rule } = useStore();
  const [{ notes }, set] = useDeclared(codeState);
  const toggle = (which: typeof notes) => ({
    pressed: notes === which,
    onClick: () => set({ notes: notes === which ? "none" : which }),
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
        {hasOptions(program.wgsl) && <Button label="Options" icon={SlidersHorizontal} {...toggle("options")} />}
        {resources.length + hostNotes.length > 0 && <Button label="Bindings" icon={Plug} {...toggle("bindings")} />}
        <CopyButton label="Copy" text={code} />
        <Button
          label="Download .wgsl"
          icon={Download}
          iconOnly
          onClick={() => download(`${stem(name)}.wgsl`, code, "text/wgsl")}
        />
      </Toolbar>
      {rule.value === "tint" && (
        <p class="code-rule">
          Values shows Tint’s rule. This code follows the minimal rule, which hoists no more than it must.
        </p>
      )}
      {problem && <UnsuitableOptions message={problem} />}
      {notes === "options" && hasOptions(program.wgsl) && <Options wgsl={program.wgsl} />}
      {notes === "unsupported" && unsupported.length > 0 && <Unsupported causes={unsupported} />}
      {notes === "bindings" && <Bindings resources={resources} hostNotes={hostNotes} />}
      <Lines program={program} />
    </>
  );
}

export default function Code() {
  const [options] = useDeclared(wgslSetting);
  const translation = useQuery(
    async (module) => {
      const translate = async (used: WgslOptions) => Program.of(await module.ask("toWgsl", used), used);
      try {
        return { program: await translate(options) };
      } catch (error) {
        const { code, message } = error as SpirvError;
        if (code !== "bad-argument") throw error;
        return { program: await translate({ features: options.features }), problem: message };
      }
    },
    [options],
  );
  return <Await query={translation}>{(value) => <Translation {...value} />}</Await>;
}
