import type { Declaration } from "spirv-inspector";
import { AccessSites, hasAccess } from "../../details/accesses.tsx";
import { Panel } from "../../graph/panel.tsx";
import { Badge } from "../../ui/controls.tsx";
import { IdPath } from "../../ui/links.tsx";
import { usePaged } from "../../ui/paged.tsx";
import { type Access, type Column, faults, usageOf } from "./accesses.ts";

/** Pairs of a badge and what it is about. */
function Findings({ access: { resource, fault }, name }: { access: Access; name: string }) {
  const kinds = (["writes", "reads"] as const).filter((kind) => resource && hasAccess(resource, kind));
  return (
    <>
      {resource &&
        kinds.map((kind) => (
          <>
            <Badge tone={usageOf({ written: kind === "writes", read: kind === "reads" }).tone}>{kind}</Badge>
            <div>
              <AccessSites resource={resource} kind={kind} name={name} />
            </div>
          </>
        ))}
      {resource && kinds.length === 0 && (
        <>
          <Badge tone="neutral">{usageOf(resource).verb}</Badge>
          <IdPath ids={resource.path} />
        </>
      )}
      {fault && (
        <>
          <Badge tone={faults[fault].tone}>{fault}</Badge>
          <span class="muted">It {faults[fault].meaning}.</span>
        </>
      )}
    </>
  );
}

/** Every instruction by which an entry point writes or reads a variable, with its calls. Writers come first. */
export function Why({ variable, columns }: { variable: Declaration; columns: Column[] }) {
  const found = columns
    .flatMap(({ index, entryPoint, accesses }) => {
      const access = accesses.get(variable.id);
      return access ? [{ index, entryPoint, access }] : [];
    })
    .sort((a, b) => Number(b.access.resource?.written ?? 0) - Number(a.access.resource?.written ?? 0));
  const [shown, more] = usePaged(found, 20, `users of ${variable.id}`);
  return (
    <Panel label={`Who uses %${variable.label}`}>
      {found.length === 0 && (
        <p class="muted">
          No entry point reaches <code>%{variable.label}</code>.
        </p>
      )}
      <ul class="why">
        {shown.map(({ index, entryPoint, access }) => (
          <li key={index}>
            <strong class="truncate">{entryPoint.name}</strong>
            <Findings access={access} name={`why ${index}`} />
          </li>
        ))}
      </ul>
      {more}
    </Panel>
  );
}
