import { useComputed } from "@preact/signals";
import { FileDown, FileQuestion } from "lucide-preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { debugState } from "../state/debugging.ts";
import { type Store, StoreContext, useStore } from "../state/store.ts";
import { Deferred } from "../ui/deferred.tsx";
import { Empty, Loading } from "../ui/states.tsx";
import { Banners } from "./banners.tsx";
import { commands } from "./commands.ts";
import { usePaneFocus } from "./focus.ts";
import { Header } from "./header.tsx";
import { HoverCard } from "./hover-card.tsx";
import { useInput } from "./input.ts";
import { KeysDialog } from "./keys.tsx";
import { Palette } from "./palette.tsx";
import { Panes } from "./panes.tsx";
import { ShareDialog } from "./share.tsx";
import { Status } from "./status.tsx";
import { TabBar } from "./tabs.tsx";

function NothingOpen() {
  const { core, started } = useStore();
  return core.running.value || !started.value ? (
    <Loading label="Starting" />
  ) : (
    <Empty icon={FileQuestion} title="No module is open">
      Drop a SPIR-V file here.
    </Empty>
  );
}

const loadDebugBar = () => import("../running/debug-bar.tsx");

function Debugger() {
  const { stateOf, entryPoint } = useStore();
  if (!stateOf(debugState, entryPoint.value ?? 0).invocation) return null;
  return (
    <div class="debug-dock">
      <Deferred load={loadDebugBar} />
    </div>
  );
}

function Inspector() {
  const store = useStore();
  const { embedded, bare, presenting, dialog, width } = store;
  const root = useRef<HTMLDivElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const pickFile = () => picker.current?.click();
  const allCommands = useMemo(() => commands(store, pickFile), []);
  const dragging = useInput(root, allCommands);
  usePaneFocus(root);
  const isOpen = store.module.value !== undefined;

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (entry?.contentRect.width) width.value = entry.contentRect.width;
    });
    if (root.current) observer.observe(root.current);
    return () => observer.disconnect();
  }, []);

  function onPick(input: HTMLInputElement) {
    if (input.files?.length) void store.openFiles([...input.files]);
    // So that picking the same file again, after recompiling it, is a change.
    input.value = "";
  }

  const hasOtherEdits = useComputed(() =>
    store.modules.value.some(({ id, draft }) => draft !== undefined && id !== store.work.value?.id),
  );
  // A link can lead out of an element's one view, or a script away from edits, and then there must be a way back.
  const hasTabs = presenting.value || store.currentTab.value !== store.soleView.value || hasOtherEdits.value;
  const Main = embedded ? "div" : "main";
  return (
    <div
      ref={root}
      class="inspector"
      tabIndex={-1}
      data-theme={store.theme.value}
      data-presenting={presenting.value || undefined}
      style={{ "--scale": store.scale.value }}
    >
      {!bare.value && !presenting.value && <Header pickFile={pickFile} />}
      <Main class="fill">
        {presenting.value && !embedded && <h1 class="visually-hidden">SPIR-V Inspector</h1>}
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          aria-label="Open a file"
          onChange={(event) => onPick(event.currentTarget)}
        />
        {isOpen && hasTabs && <TabBar />}
        <Banners />
        {isOpen ? <Panes /> : <NothingOpen />}
        {isOpen && <Debugger />}
        {isOpen && <HoverCard root={root} />}
        {isOpen && dialog.value === "palette" && <Palette commands={allCommands} />}
        {isOpen && dialog.value === "share" && <ShareDialog />}
        {dialog.value === "keys" && <KeysDialog commands={allCommands} />}
        <Status />
        {dragging && (
          <div class="drop-target">
            <Empty icon={FileDown} title="Drop to open">
              SPIR-V in any form, or GLSL. It stays on this device.
            </Empty>
          </div>
        )}
      </Main>
    </div>
  );
}

export function App({ store }: { store: Store }) {
  return (
    <StoreContext.Provider value={store}>
      <Inspector />
    </StoreContext.Provider>
  );
}
