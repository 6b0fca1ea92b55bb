import type { LucideIcon } from "lucide-preact";
import type { ComponentType } from "preact";
import type { Store } from "../state/store.ts";

/** The default export of web/views/NAME/view.tsx. */
export interface View {
  title: string;
  /** The question that it answers, for the tab's tooltip and the command palette. */
  summary: string;
  icon: LucideIcon;
  /** Tabs are sorted by this. */
  order: number;
  /** Whether it needs the listing's room as well as its own. */
  isWide?(store: Store): boolean;
  /** Drawn in its tab, after the title. */
  badge?: ComponentType;
  /** A view's code is fetched when it is first shown. It fills a flex column. */
  load(): Promise<{ default: ComponentType }>;
}

const found = import.meta.glob<View>("./*/view.tsx", { eager: true, import: "default" });

export const views = Object.entries(found)
  .map(([path, view]) => ({ ...view, name: path.split("/")[1] ?? path }))
  .sort((a, b) => a.order - b.order);

/** A name from an old link or a mistyped attribute gives the first view. */
export const viewNamed = (name: string) => views.find((view) => view.name === name) ?? views[0];
