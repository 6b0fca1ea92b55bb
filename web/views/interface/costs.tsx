import { Gauge } from "lucide-preact";
import { useMemo } from "preact/hooks";
import type { StaticCost } from "spirv-inspector";
import { costColumns, incompleteCosts } from "../../../bindings/reflect-text.ts";
import { formatNumber } from "../../ui/format.ts";
import { Empty } from "../../ui/states.tsx";
import { Declared, InstructionLink, type PartProps, Row, Section } from "./rows.tsx";

const headings = costColumns.map(([, title]) => `#${title}`);

const operations = ({ arithmetic, texture, memory, branches }: StaticCost) => arithmetic + texture + memory + branches;

const mostFirst = <Cost extends StaticCost>(costs: Cost[]) => costs.sort((a, b) => operations(b) - operations(a));

/** With `peak`, the count of live values leads to where they are needed. */
const cells = (cost: StaticCost, peak?: number) =>
  costColumns.map(([key]) => (
    <td key={key} class={cost[key] === 0 ? "number muted" : "number"}>
      {key === "liveValues" && peak !== undefined && cost[key] > 0 ? (
        <InstructionLink instruction={peak}>{formatNumber(cost[key])}</InstructionLink>
      ) : (
        formatNumber(cost[key])
      )}
    </td>
  ));

export function Costs({ reflection: { costs, entryPoints }, entryPoint }: PartProps) {
  const total = entryPoint === undefined ? undefined : costs.entryPoints[entryPoint];
  const { functions, lines } = useMemo(() => {
    const reached = total && new Set(entryPoints[entryPoint ?? 0]?.functions);
    return {
      functions: mostFirst(costs.functions.filter(({ id }) => reached?.has(id) ?? true)),
      lines: mostFirst(costs.lines.filter((line) => reached?.has(line.function) ?? true)),
    };
  }, [costs, entryPoint]);
  if (functions.length === 0) return <Empty icon={Gauge} title="There is no code to count" />;
  return (
    <div class="scroll interface costs">
      <p class="muted">
        Counted statically: each instruction counts once, however often it runs and however wide it is. Memory means
        buffers, push constants and shared memory. Live values leave out what is kept in variables.
      </p>
      {!costs.complete && <p class="caution">{incompleteCosts}</p>}
      {total && (
        <dl class="figures">
          {costColumns.map(([key, title]) => (
            <div key={key}>
              <dt>{title}</dt>
              <dd>{formatNumber(total[key])}</dd>
            </div>
          ))}
        </dl>
      )}
      <Section
        label="By function"
        headings={["Function", ...headings]}
        items={functions}
        row={(cost) => (
          <Row instruction={cost.instruction}>
            <td class="truncate">
              <Declared declared={cost} />
            </td>
            {cells(cost, cost.peakInstruction)}
          </Row>
        )}
      />
      <Section
        label="By source line"
        headings={["Line", ...headings]}
        items={lines}
        row={(cost) => {
          const file = costs.files[cost.file]?.split(/[/\\]/).at(-1);
          return (
            <Row instruction={cost.instruction}>
              <td class="truncate" title={cost.text.trim()}>
                <InstructionLink instruction={cost.instruction}>
                  {costs.files.length > 1 || !cost.text ? `${file}:${cost.line}` : cost.line}
                </InstructionLink>{" "}
                <code>{cost.text.trim()}</code>
              </td>
              {cells(cost)}
            </Row>
          );
        }}
      />
      {costs.lines.length === 0 && <p class="muted">Compile with debug information (-g) to see each source line.</p>}
    </div>
  );
}
