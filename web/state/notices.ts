import { signal } from "@preact/signals";
import { Cancelled, CoreError } from "../core/core.ts";

export interface Notice {
  kind: "error" | "info";
  title: string;
  detail?: string;
  action?: { label: string; run(): void };
  /** The notice goes once this is true. It is asked again when a signal that it reads changes. */
  hasLapsed?(): boolean;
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
    /** Why work cannot be saved in the browser, for as long as it cannot. */
    storageFailure: signal<string>(),
    /** Shows an error, unless the user asked for it by cancelling. */
    report(title: string, error: unknown) {
      if (!(error instanceof Cancelled)) notice.value = { kind: "error", title, detail: messageOf(error) };
    },
  };
}

export type Notices = ReturnType<typeof createNotices>;
