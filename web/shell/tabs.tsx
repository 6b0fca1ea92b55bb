import { ArrowLeft, ArrowRight, BookOpen, Columns2, List, ListTree, Minimize2, PanelLeft } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useStore, useWork } from "../state/store.ts";
import { Button, Select, Spacer } from "../ui/controls.tsx";
import type { View } from "../views/view.ts";
import { keysOf, viewGroups, views } from "../views/views.ts";
import { viewIsWide, visiblePanes } from "./layout.ts";
import { ModuleList } from "./module-list.tsx";

type Tab = Pick<View, "title" | "icon" | "badge" | "summary"> & { name: string };

const outlineTab = {
  name: "outline",
  title: "Outline",
  icon: ListTree,
  summary: "Entry points, functions and globals",
};
const lessonTab = { name: "outline", title: "Lesson", icon: BookOpen, summary: "The open lesson" };
const listingTab = { name: "listing", title: "Listing", icon: List, summary: "Every instruction" };

function TabList() {
  const { singlePane, currentTab, lesson, showView } = useStore();
  const list = useRef<HTMLDivElement>(null);
  const panes = { title: "Module", tabs: [lesson.value === undefined ? outlineTab : lessonTab, listingTab] };
  const groups: { title: string; tabs: Tab[] }[] = singlePane.value ? [panes, ...viewGroups] : viewGroups;
  const tabs = groups.flatMap((group) => group.tabs);
  const current = (tabs.find(({ name }) => name === currentTab.value) ?? views[0])?.name;

  useLayoutEffect(() => {
    // Not scrollIntoView, which would also scroll a page that embeds the element.
    const tab = list.current?.querySelector<HTMLElement>("[aria-selected=true]");
    if (tab) list.current?.scrollTo({ left: tab.offsetLeft - (list.current.clientWidth - tab.offsetWidth) / 2 });
  }, [current]);

  function onKeyDown(event: KeyboardEvent) {
    const at = tabs.findIndex(({ name }) => name === current);
    const to = { ArrowRight: at + 1, ArrowLeft: at - 1 + tabs.length, Home: 0, End: tabs.length - 1 }[event.key];
    if (to === undefined || event.altKey) return;
    event.preventDefault();
    const tab = list.current?.querySelectorAll("button")[to % tabs.length];
    tab?.focus();
    tab?.click();
  }

  return (
    <div ref={list} class="tabs" role="tablist" aria-label="Views" onKeyDown={onKeyDown}>
      {groups.map((group) => (
        <div key={group.title} class="tab-group" role="none">
          <span class="tab-group-title" aria-hidden="true">
            {group.title}
          </span>
          {group.tabs.map(({ name, title, summary, icon: Icon, badge: Badge }) => (
            <button
              key={name}
              type="button"
              role="tab"
              aria-selected={name === current}
              tabIndex={name === current ? 0 : -1}
              title={keysOf(name) ? `${summary} (${keysOf(name)})` : summary}
              onClick={() => showView(name)}
            >
              <Icon aria-hidden="true" />
              {title}
              {Badge && <Badge />}
            </button>
          ))}
        </div>
      ))}
    </div>
  );
}

function StepPicker() {
  const { showStep } = useStore();
  const { steps, shown } = useWork();
  if (steps.length === 0) return null;
  const labels = ["Original", ...steps.map(({ pass }, index) => `${index + 1}. After ${pass}`)];
  return (
    <span class="step-picker">
      <Select
        label="Module on show"
        value={shown}
        options={labels.map((label, value) => ({ label, value }))}
        onChange={showStep}
      />
    </span>
  );
}

export function TabBar() {
  const store = useStore();
  const { singlePane, presenting, outlineOpen, listingOpen, lesson } = store;
  const panes = visiblePanes(store);
  function toggleSide() {
    outlineOpen.value = !panes.includes("side");
    lesson.value = undefined;
  }
  return (
    <div class="tab-bar">
      <div class="tab-bar-tools">
        <Button label="Back" icon={ArrowLeft} iconOnly disabled={!store.canGoBack.value} onClick={store.goBack} />
        <Button
          label="Forward"
          icon={ArrowRight}
          iconOnly
          disabled={!store.canGoForward.value}
          onClick={store.goForward}
        />
        {!singlePane.value && (
          <>
            <Button
              label={panes.includes("side") ? "Hide the outline" : "Show the outline"}
              icon={PanelLeft}
              iconOnly
              onClick={toggleSide}
            />
            <Button
              label={listingOpen.value ? "Hide the listing" : "Show the listing"}
              icon={Columns2}
              disabled={viewIsWide(store)}
              iconOnly
              onClick={() => (listingOpen.value = !listingOpen.value)}
            />
          </>
        )}
        {(presenting.value || store.bare.value) && store.modules.value.length > 1 && <ModuleList />}
        <StepPicker />
      </div>
      <Spacer />
      <TabList />
      {presenting.value && (
        <Button label="Leave presentation mode" icon={Minimize2} iconOnly onClick={() => (presenting.value = false)} />
      )}
    </div>
  );
}
