import type { ComponentChildren } from "preact";
import { ListingPane } from "../listing/pane.tsx";
import { Outline } from "../outline/outline.tsx";
import { useStore, useWork } from "../state/store.ts";
import { Deferred } from "../ui/deferred.tsx";
import { Split } from "../ui/split.tsx";
import { viewNamed } from "../views/registry.ts";
import { visiblePanes } from "./layout.ts";

const loadLessons = () => import("../learn/panel.tsx");

export function Panes() {
  const store = useStore();
  const { name } = useWork();
  const view = viewNamed(store.view.value);
  const visible = visiblePanes(store);
  const pane = (kind: string, label: string, share: number, children: ComponentChildren) => ({
    name: kind,
    share,
    content: (
      // biome-ignore lint/a11y/useAriaPropsSupportedByRole: both roles take a label
      <div
        class={`fill pane pane-${kind}`}
        role={kind === "view" && !store.bare.value ? "tabpanel" : "group"}
        aria-label={label}
        tabIndex={-1}
      >
        {children}
      </div>
    ),
  });
  const all = {
    side:
      store.lesson.value !== undefined
        ? pane("lesson", "Lesson", 27, <Deferred load={loadLessons} />)
        : pane("outline", "Outline", 16, <Outline key={name} />),
    listing: pane("listing", "Listing", 37, <ListingPane />),
    // A view starts afresh for another file, and keeps its state through edits of the same one.
    view: pane(
      "view",
      view?.title ?? "View",
      visible.includes("listing") ? 47 : 84,
      view && <Deferred key={`${view.name} ${name}`} load={view.load} />,
    ),
  };
  const panes = visible.map((which) => all[which]);
  return <Split panes={panes} />;
}
