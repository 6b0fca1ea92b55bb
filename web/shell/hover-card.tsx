import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Fact } from "../details/fact.tsx";
import { InstructionText } from "../listing/tokens.tsx";
import { useQuery } from "../state/query.ts";
import { useStore } from "../state/store.ts";
import { formatNumber } from "../ui/format.ts";
import { placeBeside } from "../ui/menu.tsx";

const restMilliseconds = 300;
const longestValue = 300;
const mostDecorations = 6;

function Card({ id, anchor }: { id: number; anchor: Element }) {
  const card = useRef<HTMLDivElement>(null);
  const found = useQuery(async (module) => {
    const index = await module.ask("definition", id);
    return { details: index === undefined ? undefined : await module.ask("instruction", index) };
  }).value;
  useLayoutEffect(() => {
    if (!card.current) return;
    card.current.showPopover();
    void placeBeside(anchor, card.current);
  }, [found !== undefined]);
  if (!found) return null;
  const { details } = found;
  return (
    <div ref={card} class="floating hover-card" popover="manual" role="tooltip">
      {details ? (
        <>
          <div class="truncate">
            <InstructionText index={details.instruction} inert />
          </div>
          <dl class="facts">
            {details.type && (
              <Fact name="Type">
                <code>{details.type.text}</code>
              </Fact>
            )}
            {details.value !== undefined && (
              <Fact name={details.type ? "Value" : "Type"}>
                <code>
                  {details.value.length > longestValue ? `${details.value.slice(0, longestValue)}…` : details.value}
                </code>
              </Fact>
            )}
            {details.decorations.length > 0 && (
              <Fact name="Decorations">
                {details.decorations
                  .slice(0, mostDecorations)
                  .map(({ text }) => text)
                  .join(", ")}
                {details.decorations.length > mostDecorations &&
                  `, and ${formatNumber(details.decorations.length - mostDecorations)} more in its details`}
              </Fact>
            )}
            <Fact name="Uses">{formatNumber(details.useCount)}</Fact>
          </dl>
        </>
      ) : (
        "Nothing defines this id."
      )}
    </div>
  );
}

/** Follows the pointer over anything that has `data-spirv-id`: lights up that id everywhere, then describes it. */
export function HoverCard({ root }: { root: RefObject<HTMLElement | null> }) {
  const { hover } = useStore();
  const [resting, setResting] = useState<{ id: number; anchor: Element }>();
  useEffect(() => {
    const listeners = new AbortController();
    let current: Element | null = null;
    let timer: ReturnType<typeof setTimeout> | undefined;
    function moveTo(anchor: Element | null) {
      if (anchor === current) return;
      current = anchor;
      clearTimeout(timer);
      setResting(undefined);
      const id = Number(anchor?.getAttribute("data-spirv-id"));
      hover.value = anchor ? id : undefined;
      if (anchor && !anchor.hasAttribute("data-no-card")) {
        timer = setTimeout(() => anchor.isConnected && setResting({ id, anchor }), restMilliseconds);
      }
    }
    const options = { signal: listeners.signal, capture: true, passive: true };
    const over = (event: PointerEvent) =>
      event.pointerType !== "touch" && moveTo((event.target as Element).closest("[data-spirv-id]"));
    root.current?.addEventListener("pointerover", over, options);
    root.current?.addEventListener("pointerleave", () => moveTo(null), { signal: listeners.signal });
    for (const type of ["pointerdown", "wheel", "keydown"]) {
      root.current?.addEventListener(
        type,
        () => {
          clearTimeout(timer);
          setResting(undefined);
        },
        options,
      );
    }
    return () => {
      clearTimeout(timer);
      listeners.abort();
    };
  }, []);
  return resting && <Card key={resting} {...resting} />;
}
