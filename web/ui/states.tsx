import { CircleAlert, CircleSlash, type LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { Cancelled } from "../core/core.ts";
import { messageOf } from "../state/notices.ts";
import type { Query } from "../state/query.ts";
import { Button } from "./controls.tsx";

/** Fills a pane that has nothing to show, and says why. */
export function Empty(props: { title: string; icon?: LucideIcon; children?: ComponentChildren }) {
  return (
    <div class="empty">
      {props.icon && <props.icon aria-hidden="true" />}
      <p class="empty-title">{props.title}</p>
      {props.children && <div class="empty-detail">{props.children}</div>}
    </div>
  );
}

/** Fades in late, so that quick work shows nothing. */
export function Loading({ label = "Working", onCancel }: { label?: string; onCancel?(): void }) {
  return (
    <div class="empty loading" aria-busy="true">
      <span class="spinner" />
      <p>{label}…</p>
      {onCancel && <Button label="Cancel" onClick={onCancel} />}
    </div>
  );
}

export function Failed({ error, retry }: { error: unknown; retry(): void }) {
  const cancelled = error instanceof Cancelled;
  return (
    <Empty icon={cancelled ? CircleSlash : CircleAlert} title={cancelled ? "Cancelled" : "This cannot be shown"}>
      {!cancelled && <p>{messageOf(error)}</p>}
      <Button label="Try again" onClick={retry} />
    </Empty>
  );
}

/** Draws a query's value, or its progress, or why it failed. */
export function Await<Value>(props: { query: Query<Value>; children(value: Value): ComponentChildren }) {
  const { value, error, retry } = props.query;
  if (error !== undefined) return <Failed error={error} retry={retry} />;
  return value === undefined ? <Loading /> : props.children(value);
}
