import { FileCode } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { Outline } from "../outline/outline.tsx";
import { useStore, useWork } from "../state/store.ts";
import { Deferred } from "../ui/deferred.tsx";
import { Split } from "../ui/split.tsx";
import { Empty } from "../ui/states.tsx";
import { viewNamed } from "../views/views.ts";
import { visiblePanes } from "./layout.ts";
import { ListingPane } from "./listing-pane.tsx";

const loadLessons = () => import("../learn/panel.tsx");

export function Panes() {
  const store = useStore();
  const { id } = useWork();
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
        : pane("outline", "Outline", 16, <Outline key={id} />),
    listing: pane("listing", "Listing", 37, <ListingPane key={id} />),
    // What a view does not declare, such as its scroll, starts afresh for another module and lasts through edits.
    view: pane(
      "view",
      view?.title ?? "View",
      visible.includes("listing") ? 47 : 84,
      store.isBlank.value ? (
        <Empty icon={FileCode} title="This GLSL does not compile yet">
          Mend its errors or choose another stage, and the views follow.
        </Empty>
      ) : (
        view && <Deferred key={`${view.name} ${id}`} load={view.load} />
      ),
    ),
  };
  const panes = visible.map((which) => all[which]);
  return <Split panes={panes} />;
}
