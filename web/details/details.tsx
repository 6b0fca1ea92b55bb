import { MousePointerClick } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { InstructionDetails } from "spirv-inspector";
import { useProblemsByInstruction } from "../state/problems.ts";
import { useQuery } from "../state/query.ts";
import { useStore } from "../state/store.ts";
import { Segmented, Spacer } from "../ui/controls.tsx";
import { counted, formatNumber } from "../ui/format.ts";
import { IdPath, Link, Sentence } from "../ui/links.tsx";
import { SeverityIcon, severityTones } from "../ui/severity.tsx";
import { Empty } from "../ui/states.tsx";
import { Accesses, PlacementFacts, SourceFact } from "./analysis-facts.tsx";
import { Fact, firstFew } from "./fact.tsx";
import { Uses } from "./uses.tsx";

function Layout({ members }: { members: NonNullable<InstructionDetails["layout"]> }) {
  const { selectId } = useStore();
  const [shown, more] = firstFew(members);
  return (
    <div>
      <table class="table layout" aria-label="Struct layout">
        <thead>
          <tr>
            <th>Member</th>
            <th>Type</th>
            <th class="number">Offset</th>
            <th class="number">Size</th>
          </tr>
        </thead>
        <tbody class="mono">
          {shown.map(({ name, type, offset, size, notes }, index) => (
            <tr key={index}>
              <td>{name || index}</td>
              <td>
                <Link id={type.id} onFollow={() => selectId(type.id)}>
                  {type.text}
                </Link>
                {notes.length > 0 && <span class="muted"> {notes.join(", ")}</span>}
              </td>
              <td class="number">{offset}</td>
              <td class="number">{size}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </div>
  );
}

function Facts({ details }: { details: InstructionDetails }) {
  const { selectId, selectInstruction } = useStore();
  const { type, value, decorations, layout } = details;
  const [operands, moreOperands] = firstFew(details.operands);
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
        {value !== undefined && <Fact name={type ? "Value" : "Declares"}>{linked(undefined, value)}</Fact>}
        <SourceFact details={details} />
        <Accesses details={details} />
        <PlacementFacts details={details} />
        {decorations.length > 0 && (
          <Fact name="Decorations">
            {firstFew(decorations)[0].map(({ instruction, text }) => (
              <Link key={text} class="badge tone-teal decoration" onFollow={() => selectInstruction(instruction)}>
                {text}
              </Link>
            ))}
          </Fact>
        )}
      </dl>
      {layout && <Layout members={layout} />}
      {operands.length > 0 && (
        <div>
          <h3 class="caption">Operands</h3>
          <dl class="facts">
            {operands.map(({ name, text, id }, index) => (
              <Fact key={index} name={name}>
                {linked(id, text.length > 400 ? `${text.slice(0, 400)}…` : text)}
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
      <h2 class="mono truncate">
        {details.label !== undefined && `%${details.label} = `}
        <span class="token-opcode">{details.opcode}</span>
      </h2>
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
  const uses = useQuery(
    async (module) => (id === undefined ? undefined : { id, all: await module.ask("uses", id) }),
    [id],
  ).value;
  // A wide panel shows both parts, and ignores this.
  const [part, setPart] = useState<"facts" | "uses">("facts");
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
    { value: "uses", label: counted(uses?.all.length ?? 0, "use") },
  ] as const;
  return (
    <div class="fill details" data-testid="details">
      <div class="details-head">
        <Heading details={details} />
        <Spacer />
        {uses && <Segmented label="What to show" value={part} options={parts} onChange={setPart} />}
      </div>
      <div class="details-body" data-part={uses ? part : "facts"}>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard */}
        <div class="scroll details-facts" key={details.instruction} tabIndex={0}>
          {firstFew(problems.get(details.instruction) ?? [])[0].map(({ severity, message }) => (
            <p key={message} class={`callout tone-${severityTones[severity]}`}>
              <SeverityIcon severity={severity} />
              <Sentence text={message} />
            </p>
          ))}
          <Facts details={details} />
          <p class="details-place">
            Instruction {formatNumber(details.instruction)}, at word {formatNumber(details.wordOffset)}
            {details.id !== undefined && `, defines id ${details.id}`}
          </p>
        </div>
        {uses && <Uses key={uses.id} id={uses.id} uses={uses.all} />}
      </div>
    </div>
  );
}
