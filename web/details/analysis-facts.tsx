// What the analyses say about the selected instruction.
import type { InstructionDetails, PlacementRule } from "spirv-inspector";
import { useQuery } from "../state/query.ts";
import { useStore } from "../state/store.ts";
import { Badge } from "../ui/controls.tsx";
import { IdLink, IdPath, Link, Sentence } from "../ui/links.tsx";
import { Fact, firstFew } from "./fact.tsx";

interface Props {
  details: InstructionDetails;
}

export function SourceFact({ details: { source } }: Props) {
  const { showView } = useStore();
  const file = useQuery(async (module) => source && (await module.ask("sources"))[source.file], [source?.file]).value;
  if (!source) return null;
  const text = file?.text?.split("\n", source.line)[source.line - 1]?.trim();
  return (
    <Fact name="Source">
      <Link onFollow={() => showView("source")}>
        {file?.name.split(/[/\\]/).at(-1) || "line"}:{source.line}
      </Link>{" "}
      <code>{text?.slice(0, 200)}</code>
    </Fact>
  );
}

/** Which entry points read and write a global variable, and through which calls. */
export function Accesses({ details: { id, opcode, function: holder } }: Props) {
  const accesses = useQuery(
    async (module) => {
      if (holder !== undefined || !opcode.includes("Variable")) return [];
      const [entryPoints] = firstFew(module.entryPoints);
      const reaches = await Promise.all(entryPoints.map((_, index) => module.ask("reach", index)));
      return reaches.flatMap(({ resources }, index) =>
        resources.filter((resource) => resource.id === id).map((resource) => ({ ...resource, by: entryPoints[index] })),
      );
    },
    [id],
  ).value;
  const kinds = [
    { name: "Written by", found: accesses?.filter(({ written }) => written) },
    { name: "Read by", found: accesses?.filter(({ read }) => read) },
  ];
  return kinds.map(({ name, found = [] }, kind) =>
    found.length === 0 ? null : (
      <Fact key={name} name={name}>
        {found.map(({ by, path, writePath }) => (
          <div key={by?.instruction}>
            <strong>{by?.name}</strong> <span class="muted">{by?.model}</span>{" "}
            {kind === 0 ? <IdPath ids={writePath ?? path} /> : !writePath && <IdPath ids={path} />}
          </div>
        ))}
      </Fact>
    ),
  );
}

/** Placing the values of a larger function is left to the Values view, so that a click never starts long work. */
const largestPlacedFunction = 20_000;

export function PlacementFacts({ details: { id, function: functionId, block } }: Props) {
  const placed = useQuery(
    async (module) => {
      const holder = module.functions.find((candidate) => candidate.id === functionId);
      if (!holder || id === undefined || block === undefined || holder.instructionCount > largestPlacedFunction) return;
      const under = async (rule: PlacementRule) =>
        (await module.ask("values", holder.id, { rule })).find((value) => value.id === id);
      return { minimal: await under("minimal"), tint: await under("tint") };
    },
    [id, functionId],
  ).value;
  const { minimal, tint } = placed ?? {};
  if (!minimal || minimal.placement === "variable") return null;
  const worthComparing = minimal.placement === "hoisted" || tint?.placement === "hoisted";
  const rows = [
    { name: "Placement", value: minimal },
    { name: "In Tint", value: worthComparing ? tint : undefined },
  ];
  return (
    <>
      {minimal.incoming && (
        <Fact name="Comes from">
          {firstFew(minimal.incoming)[0].map(({ value, parent }) => (
            <div key={parent}>
              <IdLink id={value} /> <span class="muted">when arriving from</span> <IdLink id={parent} />
            </div>
          ))}
        </Fact>
      )}
      {rows.map(
        ({ name, value }) =>
          value && (
            <Fact key={name} name={name}>
              <Badge tone={value.placement === "hoisted" ? "amber" : "neutral"}>{value.placement}</Badge>{" "}
              <Sentence text={value.reason} />
            </Fact>
          ),
      )}
    </>
  );
}
