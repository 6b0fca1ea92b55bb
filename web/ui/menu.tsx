import { computePosition, flip, offset, type Placement, shift } from "@floating-ui/dom";
import { ChevronDown, type LucideIcon } from "lucide-preact";
import { useId, useRef } from "preact/hooks";

/** Puts a fixed-position element beside another, within the window. */
export async function placeBeside(anchor: Element, floating: HTMLElement, placement: Placement = "bottom-start") {
  const middleware = [offset(6), flip(), shift({ padding: 8 })];
  const { x, y } = await computePosition(anchor, floating, { placement, strategy: "fixed", middleware });
  Object.assign(floating.style, { left: `${x}px`, top: `${y}px` });
}

interface Props {
  label: string;
  icon: LucideIcon;
  iconOnly?: boolean;
  items: { label: string; detail?: string; run(): void }[];
}

export function Menu({ label, icon: Icon, iconOnly, items }: Props) {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const list = useRef<HTMLDivElement>(null);

  function onToggle() {
    if (!button.current || !list.current?.matches(":popover-open")) return;
    list.current.querySelector("button")?.focus();
  }

  function onKeyDown(event: KeyboardEvent) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    const choices = [...(list.current?.querySelectorAll("button") ?? [])];
    choices.at((choices.indexOf(event.target as HTMLButtonElement) + by) % choices.length)?.focus();
  }

  // A frame's callbacks run after the popover has opened and before it is painted.
  const place = () =>
    requestAnimationFrame(() => button.current && list.current && placeBeside(button.current, list.current));

  return (
    <>
      <button
        ref={button}
        type="button"
        class={`button${iconOnly ? " icon-only" : ""}`}
        popovertarget={id}
        aria-haspopup="menu"
        aria-label={label}
        title={iconOnly ? label : undefined}
        onClick={place}
      >
        <Icon aria-hidden="true" />
        {!iconOnly && <span>{label}</span>}
        {!iconOnly && <ChevronDown class="muted menu-arrow" aria-hidden="true" />}
      </button>
      <div
        ref={list}
        id={id}
        class="floating menu"
        popover="auto"
        role="menu"
        aria-label={label}
        onToggle={onToggle}
        onKeyDown={onKeyDown}
      >
        {items.map((item) => (
          <button
            key={item.label}
            type="button"
            role="menuitem"
            popovertarget={id}
            popovertargetaction="hide"
            onClick={() => item.run()}
          >
            <span>{item.label}</span>
            {item.detail && <span class="muted">{item.detail}</span>}
          </button>
        ))}
      </div>
    </>
  );
}
