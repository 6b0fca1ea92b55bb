import type { ComponentType } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { useAsync } from "../state/query.ts";
import { Await, Failed } from "./states.tsx";

/** A component whose code is fetched on demand. If it throws, only its own pane is lost. */
export function Deferred({ load }: { load(): Promise<{ default: ComponentType }> }) {
  const code = useAsync(load, [load]);
  const [error, retry] = useErrorBoundary((thrown) => reportError(thrown));
  if (error) return <Failed error={error} retry={retry} />;
  return <Await query={code}>{({ default: Component }) => <Component />}</Await>;
}
