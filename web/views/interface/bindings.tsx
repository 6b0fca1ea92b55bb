import { Unplug } from "lucide-preact";
import { useMemo } from "preact/hooks";
import type { Descriptor, ReflectedEntryPoint, StageVariable } from "spirv-inspector";
import {
  blocksOf,
  bySlot,
  countedType,
  defaultText,
  descriptorNotes,
  incompleteInterface,
  locationText,
  usageOf,
  variableNotes,
  variableUsage,
} from "../../../bindings/reflect-text.ts";
import { Badge } from "../../ui/controls.tsx";
import { formatNumber } from "../../ui/format.ts";
import { IdLink } from "../../ui/links.tsx";
import { usePaged } from "../../ui/paged.tsx";
import { Empty } from "../../ui/states.tsx";
import { ByteMap } from "./byte-map.tsx";
import { Declared, InstructionLink, Notes, type PartProps, Row, Section, UsageBadge } from "./rows.tsx";

function Variables({ label, variables, facesHost }: { label: string; variables: StageVariable[]; facesHost: boolean }) {
  const order = ({ location = 2 ** 32, component = 0 }: StageVariable) => 4 * location + component;
  return (
    <Section
      label={label}
      headings={["Location", "Variable", "Type", "Use"]}
      isEven
      items={variables.toSorted((a, b) => order(a) - order(b))}
      row={(variable) => (
        <Row instruction={variable.instruction} isIdle={variableUsage(variable) === "unused"}>
          <td>{locationText(variable)}</td>
          <td>
            <Declared declared={variable} />
            <code>{variable.path}</code>
          </td>
          <td>
            <code>{variable.type}</code>
            <Notes notes={variableNotes(variable, facesHost)} />
          </td>
          <td>
            <UsageBadge usage={variableUsage(variable)} />
          </td>
        </Row>
      )}
    />
  );
}

const bytesText = (size: number | undefined) => (size === undefined ? "unknown" : `${formatNumber(size)} bytes`);

function EntryPoint({ entry, suffix }: { entry: ReflectedEntryPoint; suffix: string }) {
  const { model, workgroupSize, workgroupSizeInstruction = 0, workgroupSizeSpecIds = [], sharedMemory } = entry;
  const setBy = workgroupSizeSpecIds.map(({ axis, specId }) => `${"xyz"[axis]} is SpecId ${specId}`).join(", ");
  return (
    <>
      {workgroupSize && (
        <section>
          <h2>Workgroup{suffix}</h2>
          <p>
            <InstructionLink instruction={workgroupSizeInstruction}>{workgroupSize.join(" × ")}</InstructionLink>{" "}
            invocations{setBy && ` (${setBy})`}, and{" "}
            {sharedMemory.variables.length > 0 ? `${bytesText(sharedMemory.size)} of` : "no"} shared memory.
          </p>
        </section>
      )}
      <Section
        label={`Shared memory${suffix}`}
        headings={["Variable", "Type", "#Size"]}
        items={sharedMemory.variables}
        row={(variable) => (
          <Row instruction={variable.instruction}>
            <td>
              <Declared declared={variable} />
            </td>
            <td>
              <code>{variable.type}</code>
            </td>
            <td class="number">{bytesText(variable.size)}</td>
          </Row>
        )}
      />
      <Variables label={`Inputs${suffix}`} variables={entry.inputs} facesHost={model === "Vertex"} />
      <Variables label={`Outputs${suffix}`} variables={entry.outputs} facesHost={model === "Fragment"} />
      <Section
        label={`Textures and their samplers${suffix}`}
        headings={["Texture", "Sampler", "First sampled"]}
        items={entry.samplings}
        row={({ image, sampler, instruction }) => (
          <Row instruction={instruction}>
            <td>
              <IdLink id={image} />
            </td>
            <td>
              <IdLink id={sampler} />
            </td>
            <td>
              <InstructionLink instruction={instruction}>instruction {instruction}</InstructionLink>
            </td>
          </Row>
        )}
      />
    </>
  );
}

export function Bindings({ reflection, entryPoint }: PartProps) {
  const { resources, specializationConstants, entryPoints } = reflection;
  const entries = useMemo(
    () => entryPoints.filter((_, index) => entryPoint === undefined || index === entryPoint),
    [reflection, entryPoint],
  );
  const named = useMemo(() => new Set(entries.flatMap(({ uses }) => uses)), [entries]);
  const [shownEntries, moreEntries] = usePaged(entries, 4, "interfaces");
  const [blocks, moreBlocks] = usePaged(
    useMemo(() => blocksOf(reflection), [reflection]),
    12,
    "byte maps",
  );
  const hasAny = ({ inputs, outputs, workgroupSize }: ReflectedEntryPoint) => inputs[0] || outputs[0] || workgroupSize;
  if (resources.length + blocks.length + specializationConstants.length === 0 && !entries.some(hasAny)) {
    return (
      <Empty icon={Unplug} title="Nothing to bind">
        There are no descriptors, push constants, inputs, outputs or specialization constants here.
      </Empty>
    );
  }

  function descriptorRow(resource: Descriptor) {
    const usage = usageOf(resource, entryPoint);
    return (
      <Row instruction={resource.instruction} isIdle={!named.has(resource.id)}>
        <td class="number">{resource.set}</td>
        <td class="number">{resource.unbound ? <Badge tone="red">none</Badge> : resource.binding}</td>
        <td>
          <Declared declared={resource} />
        </td>
        <td>
          <code>{countedType(resource)}</code>
          <Notes notes={descriptorNotes(resource)} />
        </td>
        <td>{usage === "unused" && named.has(resource.id) ? <Badge>named</Badge> : <UsageBadge usage={usage} />}</td>
      </Row>
    );
  }

  return (
    <div class="scroll interface">
      {!reflection.complete && <p class="caution">{incompleteInterface}</p>}
      {entryPoints.length === 0 && <p class="caution">The module has no entry point, so nothing counts as used.</p>}
      <Section
        label="Descriptors"
        headings={["#Set", "#Binding", "Variable", "Descriptor type", "Use"]}
        items={bySlot(resources)}
        row={descriptorRow}
      />
      {shownEntries.map((entry) => (
        <EntryPoint
          key={entry.instruction}
          entry={entry}
          suffix={entries.length > 1 ? ` of ${entry.name} (${entry.model})` : ""}
        />
      ))}
      {moreEntries}
      <Section
        label="Specialization constants"
        headings={["#SpecId", "Constant", "Type", "Default"]}
        items={specializationConstants}
        row={(constant) => (
          <Row instruction={constant.instruction}>
            <td class="number">{constant.specId}</td>
            <td>
              <Declared declared={constant} />
            </td>
            <td>
              <code>{constant.type}</code>
            </td>
            <td>
              <code>{defaultText(constant)}</code>
            </td>
          </Row>
        )}
      />
      {blocks.map((block) => (
        <ByteMap key={block.block.id} {...block} entryPoint={entryPoint} />
      ))}
      {moreBlocks}
    </div>
  );
}
