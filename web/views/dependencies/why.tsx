import type { Declaration } from "spirv-inspector";
import { firstFew } from "../../details/fact.tsx";
import { Panel } from "../../graph/panel.tsx";
import { Badge } from "../../ui/controls.tsx";
import { IdPath } from "../../ui/links.tsx";
import { type Column, faults, pathOf, usageOf } from "./accesses.ts";

/** Which entry points write or read a variable, and through which calls. Writers come first. */
export function Why({ variable, columns }: { variable: Declaration; columns: Column[] }) {
  const found = columns
    .flatMap(({ index, entryPoint, accesses }) => {
      const access = accesses.get(variable.id);
      return access ? [{ index, entryPoint, ...access }] : [];
    })
    .sort((a, b) => Number(b.resource?.written ?? 0) - Number(a.resource?.written ?? 0));
  const [shown, rest] = firstFew(found);
  return (
    <Panel label={`Who uses %${variable.label}`}>
      {found.length === 0 && (
        <p class="muted">
          No entry point reaches <code>%{variable.label}</code>.
        </p>
      )}
      <ul class="why">
        {shown.map(({ index, entryPoint, resource, fault }) => (
          <li key={index}>
            <strong class="truncate">{entryPoint.name}</strong>
            <span>
              <Badge tone={resource ? usageOf(resource).tone : "neutral"}>
                {resource ? usageOf(resource).verb : "never uses"}
              </Badge>
            </span>
            <span>
              {resource && <IdPath ids={pathOf(resource)} />}
              {fault && (
                <div>
                  <Badge tone={faults[fault].tone}>{fault}</Badge>{" "}
                  <span class="muted">It {faults[fault].meaning}.</span>
                </div>
              )}
            </span>
          </li>
        ))}
      </ul>
      {rest}
    </Panel>
  );
}
