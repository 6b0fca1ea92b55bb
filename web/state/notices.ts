import { signal } from "@preact/signals";
import { Cancelled, CoreError } from "../core/core.ts";

export interface Notice {
  kind: "error" | "info";
  title: string;
  detail?: string;
  action?: { label: string; run(): void };
}

export function messageOf(error: unknown): string {
  const line = error instanceof CoreError ? error.failure.line : undefined;
  return `${line === undefined ? "" : `Line ${line}: `}${error instanceof Error ? error.message : error}`;
}

export function createNotices() {
  const notice = signal<Notice>();
  return {
    /** The one message on show. */
    notice,
    /** Shows an error, unless the user asked for it by cancelling. */
    report(title: string, error: unknown) {
      if (!(error instanceof Cancelled)) notice.value = { kind: "error", title, detail: messageOf(error) };
    },
  };
}

export type Notices = ReturnType<typeof createNotices>;
