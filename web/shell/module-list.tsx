import { Check, ChevronDown, CopyX, History, RotateCcw, X } from "lucide-preact";
import { useId, useRef, useState } from "preact/hooks";
import { holdsTyping, type OpenModule, previousVersion } from "../state/open-module.ts";
import { useStore } from "../state/store.ts";
import { Badge, Button } from "../ui/controls.tsx";
import { counted, formatNumber } from "../ui/format.ts";
import { placeBeside } from "../ui/menu.tsx";

function describe({ source, served, passes, conflict }: OpenModule, namesakes: number, ordinal: number): string {
  return [
    namesakes > 1 && `${ordinal} of ${namesakes} with this name`,
    `${formatNumber(Math.ceil(source.length / 1000))} KB`,
    served !== undefined && (conflict ? "changed on disk" : "from the command"),
    passes.length > 0 && counted(passes.length, "step"),
  ]
    .filter(Boolean)
    .join(" · ");
}

function Rows({ close }: { close(): void }) {
  const store = useStore();
  const modules = store.modules.value;
  const active = store.active.value;
  const spare = modules.filter((module) => module !== active && !holdsTyping(module)).map(({ id }) => id);
  const closing = (act: () => unknown) => () => {
    close();
    act();
  };
  const actions = [
    active &&
      previousVersion(active) && { label: "Open the previous version", icon: History, run: store.openPreviousVersion },
    active?.draft !== undefined && { label: "Undo all edits", icon: RotateCcw, run: store.revertEdits },
    spare.length > 0 && {
      label: "Close the others that have no edits",
      icon: CopyX,
      run: () => store.closeModules(spare),
    },
  ].flatMap((action) => action || []);
  return (
    <>
      <ul>
        {modules.map((module) => {
          const namesakes = modules.filter(({ name }) => name === module.name);
          return (
            <li key={module.id}>
              <button
                type="button"
                class="module-row"
                aria-current={module === active || undefined}
                onClick={closing(() => store.showModule(module.id))}
              >
                <Check aria-hidden="true" />
                <span class="module-name">
                  {module.name} {module.draft !== undefined && <Badge tone="accent">edited</Badge>}
                </span>
                <span class="muted">{describe(module, namesakes.length, namesakes.indexOf(module) + 1)}</span>
              </button>
              <Button
                label={`Close ${module.name}`}
                icon={X}
                iconOnly
                onClick={() => store.closeModules([module.id])}
              />
            </li>
          );
        })}
      </ul>
      {actions.length > 0 && (
        <div class="module-actions">
          {actions.map(({ label, icon: Icon, run }) => (
            <button key={label} type="button" class="module-row" onClick={closing(run)}>
              <Icon aria-hidden="true" />
              {label}
            </button>
          ))}
        </div>
      )}
    </>
  );
}

/** The name of the module on show, which opens the list of them all. */
export function ModuleList() {
  const { modules, active } = useStore();
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const [isOpen, setOpen] = useState(false);
  const count = modules.value.length;
  if (count === 0) return null;

  function onBeforeToggle({ newState }: ToggleEvent) {
    setOpen(newState === "open");
    if (newState !== "open") return;
    // A frame's callbacks run after the popover has opened and before it is painted.
    requestAnimationFrame(() => {
      if (button.current && list.current) void placeBeside(button.current, list.current);
      list.current?.querySelector<HTMLElement>("[aria-current]")?.focus();
    });
  }

  function onKeyDown(event: KeyboardEvent) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    const rows = [...(list.current?.querySelectorAll<HTMLElement>(".module-row") ?? [])];
    rows.at((rows.indexOf(event.target as HTMLElement) + by) % rows.length)?.focus();
  }

  return (
    <>
      <button
        ref={button}
        type="button"
        class="button module-button"
        popovertarget={id}
        title={`${counted(count, "open module")}`}
        data-testid="module-list"
      >
        {active.value && (
          <strong class="truncate" data-testid="file-name">
            {active.value.name}
          </strong>
        )}
        {active.value?.draft !== undefined && <Badge tone="accent">edited</Badge>}
        {(count > 1 || !active.value) && <Badge>{count} open</Badge>}
        <ChevronDown class="muted menu-arrow" aria-hidden="true" />
      </button>
      {/* biome-ignore lint/a11y/useSemanticElements: a fieldset is for the fields of a form */}
      <div
        ref={list}
        id={id}
        class="floating menu module-list"
        popover="auto"
        role="group"
        aria-label="Open modules"
        onBeforeToggle={onBeforeToggle}
        onKeyDown={onKeyDown}
      >
        {isOpen && <Rows close={() => list.current?.hidePopover()} />}
      </div>
    </>
  );
}
