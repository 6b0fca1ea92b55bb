// Where the selected value lives: by the minimal rule, by Tint's, and in the WGSL.
import type { InstructionDetails, PlacementRule, Value } from "spirv-inspector";
import { useQuery } from "../state/query.ts";
import { useModule, useStore } from "../state/store.ts";
import { Badge } from "../ui/controls.tsx";
import { IdLink, Link, Sentence } from "../ui/links.tsx";
import { Paged } from "../ui/paged.tsx";
import { placements } from "../ui/placements.ts";
import { Fact } from "./fact.tsx";

/** Larger functions and modules are left to the Values view, so that a click never starts long work. */
const largestPlacedFunction = 20_000;
const largestTranslatedModule = 200_000;

function Placed({ name, value: { placement, reason } }: { name: string; value: Pick<Value, "placement" | "reason"> }) {
  return (
    <Fact name={name}>
      <Badge tone={placements[placement].tone}>{placement}</Badge> <Sentence text={reason} />
    </Fact>
  );
}

export function PlacementFacts({
  details: { id, instruction, function: functionId },
}: {
  details: InstructionDetails;
}) {
  const { rule, showView } = useStore();
  const { functions, instructionCount } = useModule();
  const holder = functions.find((candidate) => candidate.id === functionId);
  const isQuick =
    holder && holder.instructionCount <= largestPlacedFunction && instructionCount <= largestTranslatedModule;
  const placed = useQuery(
    async (module) => {
      if (!isQuick) return;
      const under = async (rule: PlacementRule) =>
        (await module.ask("values", holder.id, { rule })).find((value) => value.id === id);
      return {
        minimal: await under("minimal"),
        tint: await under("tint"),
        wgsl: await module.ask("explainWgsl", instruction),
      };
    },
    [id, functionId],
  ).value;
  if (!isQuick) {
    return (
      <Fact name="Placement">
        <span class="muted">takes a moment in code of this size:</span>{" "}
        <Link onFollow={() => showView("values")}>see Values</Link>
      </Fact>
    );
  }
  if (!placed?.minimal || placed.minimal.placement === "variable") return null;
  const { minimal, tint, wgsl } = placed;
  const worthComparing = rule.value === "tint" || minimal.placement === "hoisted" || tint?.placement === "hoisted";
  return (
    <>
      {minimal.incoming && (
        <Fact name="Comes from">
          <Paged items={minimal.incoming} name={`inputs of ${instruction}`}>
            {({ value, parent }) => (
              <div key={parent}>
                <IdLink id={value} /> <span class="muted">when arriving from</span> <IdLink id={parent} />
              </div>
            )}
          </Paged>
        </Fact>
      )}
      <Placed name="Placement" value={minimal} />
      {tint && worthComparing && <Placed name="In Tint" value={tint} />}
      {wgsl.departure && <Placed name="In the WGSL" value={wgsl.departure} />}
    </>
  );
}
