// Who reads and writes a global variable: the instructions, each under the calls that lead to it.
import type { InstructionDetails, Resource } from "spirv-inspector";
import { useQuery } from "../state/query.ts";
import { useModule, useStore } from "../state/store.ts";
import { formatNumber } from "../ui/format.ts";
import { IdPath, Link } from "../ui/links.tsx";
import { Paged, usePaged } from "../ui/paged.tsx";
import { Fact } from "./fact.tsx";

export type AccessKind = "writes" | "reads";

export const hasAccess = ({ read, written }: Resource, kind: AccessKind) => (kind === "writes" ? written : read);

function Site({ instruction, escapes }: { instruction: number; escapes: boolean }) {
  const { selectInstruction } = useStore();
  const found = useQuery((module) => module.ask("instruction", instruction), [instruction]);
  return (
    <span class="access-site">
      <Link onFollow={() => selectInstruction(instruction)}>
        {!found.pending && found.value?.opcode} <span class="muted">at</span> {instruction}
      </Link>
      {escapes && <span class="muted"> hands it on, so it may</span>}
    </span>
  );
}

/** `name` tells this list from the others on the screen. */
export function AccessSites({ resource, kind, name }: { resource: Resource; kind: AccessKind; name: string }) {
  const functions = resource.accesses.filter((access) => access[kind].length + access.escapes.length > 0);
  if (functions.length === 0) {
    return (
      <div>
        <IdPath ids={resource.path} /> <span class="muted">Assumed: it was not followed to an instruction.</span>
      </div>
    );
  }
  const list = `${name} ${resource.id} ${kind}`;
  return (
    <Paged items={functions} name={list} pageLength={12}>
      {({ path, escapes, [kind]: certain }, index) => (
        <div key={index} class="access-sites" data-access={kind}>
          <IdPath ids={path} />
          <Paged items={[...certain, ...escapes]} name={`${list} ${index}`} pageLength={12}>
            {(instruction, at) => <Site key={at} instruction={instruction} escapes={at >= certain.length} />}
          </Paged>
        </div>
      )}
    </Paged>
  );
}

/** Which entry points read and write a global variable, and through which calls. */
export function Accesses({ details: { id } }: { details: InstructionDetails }) {
  const { entryPoints } = useModule();
  const [followed, more] = usePaged(entryPoints, 200, "entry points followed");
  const accesses = useQuery(
    async (module) => {
      const reaches = await Promise.all(followed.map((_, index) => module.ask("reach", index)));
      return reaches.flatMap(({ resources }, index) =>
        resources.filter((resource) => resource.id === id).map((resource) => ({ ...resource, by: followed[index] })),
      );
    },
    [id, followed.length],
  ).value;
  const kinds = [
    { name: "Written by", kind: "writes", found: accesses?.filter(({ written }) => written) },
    { name: "Read by", kind: "reads", found: accesses?.filter(({ read }) => read) },
  ] as const;
  return (
    <>
      {kinds.map(({ name, kind, found = [] }) =>
        found.length === 0 ? null : (
          <Fact key={name} name={name}>
            {found.map(({ by, ...resource }) => (
              <div key={by?.instruction}>
                <strong>{by?.name}</strong> <span class="muted">{by?.model}</span>
                <AccessSites resource={resource} kind={kind} name={`details ${by?.instruction}`} />
              </div>
            ))}
          </Fact>
        ),
      )}
      {more && (
        <Fact name="Entry points">
          Only {formatNumber(followed.length)} of {formatNumber(entryPoints.length)} have been followed. {more}
        </Fact>
      )}
    </>
  );
}
