import { signal } from "@preact/signals";
import { Cancelled } from "../core/core.ts";

export interface Notice {
  kind: "error" | "info";
  title: string;
  detail?: string;
  action?: { label: string; run(): void };
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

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
