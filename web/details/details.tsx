import { MousePointerClick } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { InstructionDetails } from "spirv-inspector";
import { useProblemsByInstruction } from "../state/problems.ts";
import { useQuery } from "../state/query.ts";
import { useDeclared, useStore } from "../state/store.ts";
import { Segmented, Spacer } from "../ui/controls.tsx";
import { counted, formatNumber } from "../ui/format.ts";
import { IdPath, Link, Sentence } from "../ui/links.tsx";
import { Paged, usePaged } from "../ui/paged.tsx";
import { SeverityIcon, severityTones } from "../ui/severity.tsx";
import { Empty } from "../ui/states.tsx";
import { Accesses } from "./accesses.tsx";
import { Fact } from "./fact.tsx";
import { Layout } from "./layout.tsx";
import { PlacementFacts } from "./placement-facts.tsx";
import { SourceFact } from "./source-fact.tsx";
import { detailsState } from "./state.ts";
import { askUses, Uses } from "./uses.tsx";

const longestAtFirst = 400;

/** A string can hold a whole source file. */
function LongText({ text, instruction }: { text: string; instruction: number }) {
  const [{ wholeTextOf }, set] = useDeclared(detailsState);
  if (text.length <= longestAtFirst || wholeTextOf === instruction) return <>{text}</>;
  return (
    <>
      {text.slice(0, longestAtFirst)}…{" "}
      <Link onFollow={() => set({ wholeTextOf: instruction })}>show all {counted(text.length, "character")}</Link>
    </>
  );
}

function Facts({ details }: { details: InstructionDetails }) {
  const { selectId, selectInstruction } = useStore();
  const { instruction, opcode, type, value, decorations, layout, layoutSize } = details;
  const [operands, moreOperands] = usePaged(details.operands, 100, `operands of ${instruction}`);
  const linked = (id: number | undefined, text: ComponentChildren) =>
    id === undefined ? (
      <code>{text}</code>
    ) : (
      <Link class="id" id={id} onFollow={() => selectId(id)}>
        {text}
      </Link>
    );
  return (
    <>
      <dl class="facts">
        {type && <Fact name="Type">{linked(type.id, type.text)}</Fact>}
        {value !== undefined && opcode !== "OpTypeStruct" && (
          <Fact name={type ? "Value" : "Declares"}>{linked(undefined, value)}</Fact>
        )}
        {layout && (
          <Fact name="Struct">
            {counted(layout.length, "member")}
            {layoutSize !== undefined && `, ${counted(layoutSize, "byte")}`}
          </Fact>
        )}
        <SourceFact details={details} />
        {details.function === undefined && opcode.includes("Variable") && <Accesses details={details} />}
        {details.block !== undefined && type && type.text !== "void" && !opcode.includes("Variable") && (
          <PlacementFacts details={details} />
        )}
        {decorations.length > 0 && (
          <Fact name="Decorations">
            <Paged items={decorations} name={`decorations of ${instruction}`}>
              {({ instruction, text }) => (
                <Link key={text} class="badge tone-teal decoration" onFollow={() => selectInstruction(instruction)}>
                  {text}
                </Link>
              )}
            </Paged>
          </Fact>
        )}
      </dl>
      {layout && <Layout details={details} />}
      {operands.length > 0 && (
        <div>
          <h3 class="caption">{counted(details.operands.length, "operand")}</h3>
          <dl class="facts">
            {operands.map(({ name, text, id }, index) => (
              <Fact key={index} name={name}>
                {linked(id, id === undefined ? <LongText text={text} instruction={instruction} /> : text)}
              </Fact>
            ))}
          </dl>
          {moreOperands}
        </div>
      )}
    </>
  );
}

function Heading({ details }: { details: InstructionDetails }) {
  const holders = [details.function, details.block].filter((id) => id !== undefined).filter((id) => id !== details.id);
  return (
    <>
      <h2 class="mono truncate" title={details.label && `%${details.label}`}>
        {details.label !== undefined && `%${details.label} = `}
        <span class="token-opcode">{details.opcode}</span>
      </h2>
      {details.blockName !== undefined && <span class="muted truncate">block {details.blockName}</span>}
      {holders.length > 0 && (
        <span class="muted truncate">
          in <IdPath ids={holders} separator=" › " />
        </span>
      )}
    </>
  );
}

export function Details() {
  const { selection, followed } = useStore();
  const details = selection.value;
  const id = followed.value;
  const problems = useProblemsByInstruction();
  const uses = useQuery(async (module) => (id === undefined ? undefined : askUses(module, id)), [id]).value;
  const [{ part }, set] = useDeclared(detailsState);
  if (!details) {
    return (
      <div class="fill details">
        <Empty icon={MousePointerClick} title="Select an instruction">
          Its type, decorations, operands and uses appear here.
        </Empty>
      </div>
    );
  }
  const parts = [
    { value: "facts", label: "Details" },
    { value: "uses", label: counted(uses?.count ?? 0, "use") },
  ] as const;
  return (
    <div class="fill details" data-testid="details">
      <div class="details-head">
        <Heading details={details} />
        <Spacer />
        {uses && <Segmented label="What to show" value={part} options={parts} onChange={(part) => set({ part })} />}
      </div>
      <div class="details-body" data-part={uses ? part : "facts"}>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard */}
        <div class="scroll details-facts" key={details.instruction} tabIndex={0}>
          <Paged items={problems.get(details.instruction) ?? []} name={`problems of ${details.instruction}`}>
            {({ severity, message }) => (
              <p key={message} class={`callout tone-${severityTones[severity]}`}>
                <SeverityIcon severity={severity} />
                <Sentence text={message} />
              </p>
            )}
          </Paged>
          <Facts details={details} />
          <p class="details-place">
            Instruction {formatNumber(details.instruction)}, at word {formatNumber(details.wordOffset)}
            {details.id !== undefined && `, defines id ${details.id}`}
          </p>
        </div>
        {uses && <Uses key={uses.id} {...uses} />}
      </div>
    </div>
  );
}
