import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { type Query, useAsync } from "../state/query.ts";
import { Failed, Loading } from "../ui/states.tsx";

export interface Layout<Value> extends Query<Value> {
  cancel(): void;
}

/** Like `useAsync`, but work that is no longer wanted is aborted. */
export function useLayout<Value>(layOut: (signal: AbortSignal) => Promise<Value>, inputs: unknown[]): Layout<Value> {
  const running = useRef<AbortController>(null);
  const cancel = () => running.current?.abort();
  useEffect(() => cancel, []);
  const query = useAsync(() => {
    cancel();
    running.current = new AbortController();
    return layOut(running.current.signal);
  }, inputs);
  return { ...query, cancel };
}

/** Draws a layout. The last one stays up while the next is made, under a way to cancel. */
export function LaidOut<Value>(props: { layout: Layout<Value>; children(value: Value): ComponentChildren }) {
  const { value, error, pending, retry, cancel } = props.layout;
  if (error !== undefined) return <Failed error={error} retry={retry} />;
  return (
    <div class="fill graph-layout">
      {value !== undefined && props.children(value)}
      {pending && <Loading label="Laying out the graph" onCancel={cancel} />}
    </div>
  );
}
