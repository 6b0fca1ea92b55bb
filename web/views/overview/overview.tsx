import type { ComponentChildren } from "preact";
import type { Overview as Facts } from "spirv-inspector";
import { Fact } from "../../details/fact.tsx";
import { useQuery } from "../../state/query.ts";
import { useModule, useStore } from "../../state/store.ts";
import { Badge } from "../../ui/controls.tsx";
import { formatBytes, formatNumber } from "../../ui/format.ts";
import { IdLink, Link } from "../../ui/links.tsx";
import { Paged, usePaged } from "../../ui/paged.tsx";
import { Await } from "../../ui/states.tsx";

interface Part {
  name: ComponentChildren;
  instructions: number;
  bytes: number;
}

function Sizes({ title, column, parts, total }: { title: string; column: string; parts: Part[]; total: number }) {
  const [shown, more] = usePaged(parts, 20, `sizes by ${column}`);
  const largest = parts.reduce((most, { bytes }) => Math.max(most, bytes), 1);
  if (parts.length === 0) return null;
  return (
    <section>
      <h2>{title}</h2>
      <table class="table sizes">
        <thead>
          <tr>
            <th>{column}</th>
            <th>Share</th>
            <th class="number">Size</th>
            <th class="number">Instructions</th>
          </tr>
        </thead>
        <tbody>
          {shown.map(({ name, instructions, bytes }, index) => (
            <tr key={index}>
              <td class="size-name">{name}</td>
              <td>
                <span class="size-bar" style={{ "--share": bytes / largest }} />
                <span class="muted">{Math.round((100 * bytes) / total) || "<1"}%</span>
              </td>
              <td class="number">{formatBytes(bytes)}</td>
              <td class="number">{formatNumber(instructions)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </section>
  );
}

function Names({ name, names }: { name: string; names: string[] }) {
  if (names.length === 0) return null;
  return (
    <Fact name={name}>
      <span class="chips">
        <Paged items={names} name={name} pageLength={100}>
          {(text) => <Badge key={text}>{text}</Badge>}
        </Paged>
      </span>
    </Fact>
  );
}

function Summary({ facts }: { facts: Facts }) {
  const { selectInstruction } = useStore();
  const { header, functions, entryPoints } = useModule();
  const figures = {
    "SPIR-V version": header.version,
    Size: formatBytes(facts.bytes),
    Instructions: formatNumber(facts.instructions),
    Functions: formatNumber(functions.length),
    "Entry points": formatNumber(entryPoints.length),
  };
  const sections = facts.sections
    .filter(({ instructions }) => instructions > 0)
    .map((section) => ({
      ...section,
      name: <Link onFollow={() => selectInstruction(section.instruction)}>{section.name}</Link>,
    }));
  const bySize = facts.functions
    .toSorted((a, b) => b.bytes - a.bytes)
    .map((part) => ({ ...part, name: <IdLink id={part.id} label={part.label} /> }));
  return (
    <div class="scroll overview">
      <dl class="figures">
        {Object.entries(figures).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <dl class="facts">
        <Fact name="Generator">{header.generator}</Fact>
        <Fact name="Id bound">
          {formatNumber(header.bound)}
          {facts.computedBound !== header.bound && (
            <span class="muted"> (its ids need {formatNumber(facts.computedBound)})</span>
          )}
        </Fact>
        <Fact name="Byte order">{facts.byteOrder}-endian</Fact>
        {facts.memoryModel && (
          <Fact name="Memory model">
            {facts.memoryModel}, with {facts.addressingModel} addressing
          </Fact>
        )}
        <Names name="Capabilities" names={facts.capabilities} />
        <Names name="Extensions" names={facts.extensions} />
        <Names name="Imports" names={facts.imports.map(({ name }) => name)} />
      </dl>
      <Sizes title="Size by section" column="Section" parts={sections} total={facts.bytes} />
      <Sizes title="Size by function" column="Function" parts={bySize} total={facts.bytes} />
    </div>
  );
}

export default function Overview() {
  const facts = useQuery((module) => module.ask("overview"));
  return <Await query={facts}>{(value) => <Summary facts={value} />}</Await>;
}
