import { MousePointerClick } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { InstructionDetails } from "spirv-inspector";
import { useProblemsByInstruction } from "../state/problems.ts";
import { useStore } from "../state/store.ts";
import { Spacer } from "../ui/controls.tsx";
import { formatNumber } from "../ui/format.ts";
import { IdLink, Link, Sentence } from "../ui/links.tsx";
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
        {value !== undefined && <Fact name="Value">{linked(undefined, value)}</Fact>}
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

export function Details() {
  const { selection, followed } = useStore();
  const details = selection.value;
  const problems = useProblemsByInstruction();
  if (!details) {
    return (
      <div class="fill details">
        <Empty icon={MousePointerClick} title="Select an instruction">
          Its type, decorations, operands and uses appear here.
        </Empty>
      </div>
    );
  }
  return (
    <div class="fill details" data-testid="details">
      <div class="details-head">
        <h2 class="mono truncate">
          {details.label !== undefined && `%${details.label} = `}
          <span class="token-opcode">{details.opcode}</span>
        </h2>
        {details.function !== undefined && details.function !== details.id && (
          <span class="muted truncate">
            in <IdLink id={details.function} />
            {details.block !== undefined && details.block !== details.id && (
              <>
                {" › "}
                <IdLink id={details.block} />
              </>
            )}
          </span>
        )}
        <Spacer />
        <span class="details-place">
          {details.id !== undefined && `id ${details.id} · `}word {formatNumber(details.wordOffset)}
        </span>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard */}
      <div class="scroll details-body" tabIndex={0}>
        <div class="details-facts" key={details.instruction}>
          {firstFew(problems.get(details.instruction) ?? [])[0].map(({ severity, message }) => (
            <p key={message} class={`callout tone-${severityTones[severity]}`}>
              <SeverityIcon severity={severity} />
              <Sentence text={message} />
            </p>
          ))}
          <Facts details={details} />
        </div>
        {followed.value !== undefined && <Uses key={followed.value} id={followed.value} />}
      </div>
    </div>
  );
}
