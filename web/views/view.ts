import type { LucideIcon } from "lucide-preact";
import type { ComponentType } from "preact";
import type { Store } from "../state/store.ts";

/** The default export of web/views/NAME/view.tsx. */
export interface View {
  title: string;
  /** The question that it answers, for the tab's tooltip and the command palette. */
  summary: string;
  icon: LucideIcon;
  /** The keys 1 to 9 go to the views with the lowest, so a new view takes a higher one than any. */
  order: number;
  /** Whether it needs the listing's room as well as its own. */
  isWide?(store: Store): boolean;
  /** Drawn in its tab, after the title. */
  badge?: ComponentType;
  /** A view's code is fetched when it is first shown. It fills a flex column. */
  load(): Promise<{ default: ComponentType }>;
}
