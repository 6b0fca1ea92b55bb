import type { ComponentChildren } from "preact";
import type { RunPort } from "spirv-inspector";
import { useStore } from "../../state/store.ts";
import { Spacer } from "../../ui/controls.tsx";
import { Link } from "../../ui/links.tsx";

export function PortHeading({
  port,
  element,
  children,
}: {
  port: RunPort;
  element?: number;
  children?: ComponentChildren;
}) {
  const { selectId } = useStore();
  const { id, kind, set = 0, binding, location, builtIn, count } = port;
  const name = element === undefined ? port.name : `${port.name}[${element}]`;
  const facts = [
    kind.replace("-", " "),
    binding !== undefined && `set ${set}, binding ${binding}`,
    location !== undefined && `location ${location}`,
    builtIn,
    element === undefined && count !== undefined && count > 1 && `${count} alike`,
  ];
  return (
    <div class="run-heading">
      <h3 class="truncate mono">{id === undefined ? name : <Link onFollow={() => selectId(id)}>{name}</Link>}</h3>
      <span class="muted">{facts.filter(Boolean).join(" · ")}</span>
      <Spacer />
      {children}
    </div>
  );
}
