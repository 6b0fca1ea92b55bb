import type { ComponentChildren } from "preact";
import type { Diagnostic } from "spirv-inspector";
import { useStore } from "../state/store.ts";
import { Link } from "./links.tsx";
import { SeverityIcon } from "./severity.tsx";

interface Props {
  number: number | undefined;
  current?: boolean;
  severity?: Diagnostic["severity"];
  /** Explains the severity. */
  title?: string;
  /** Attributes for styles and tests. */
  data?: Record<`data-${string}`, unknown>;
  /** The instructions that it stands for. While debugging, it then shows their values and takes a breakpoint. */
  instructions?(): number[];
  onClick?(event: MouseEvent): void;
  children: ComponentChildren;
}

const breakpointTitles = {
  none: "Set a breakpoint",
  set: "Remove the breakpoint",
  idle: "This invocation never comes to this breakpoint",
};

/** A numbered line of code, in a `VirtualList` of the class `code-lines`. The list, not the line, takes the keys. */
export function Line({ number, current, severity, title, data, instructions, onClick, children }: Props) {
  const playhead = useStore().playhead.value;
  const line = (playhead && instructions?.()) ?? [];
  const note = line.length > 0 ? playhead?.noteOn(line) : undefined;
  function onLineClick(event: MouseEvent) {
    if (note && (event.target as Element).closest(".gutter")) playhead?.toggleBreakpoint(line);
    else onClick?.(event);
  }
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions lint/a11y/useKeyWithClickEvents: see above
    <div
      class="line"
      {...data}
      data-severity={severity}
      data-running={note?.isCurrent || undefined}
      data-breakpoint={note && (note.breakpoint ?? "none")}
      aria-current={current || undefined}
      onClick={onLineClick}
    >
      <span class="gutter" title={title ?? (note && breakpointTitles[note.breakpoint ?? "none"])}>
        {severity && <SeverityIcon severity={severity} />}
        {number}
      </span>
      {children}
      {note && note.values.length > 0 && (
        <span class="line-values">
          {note.values.map(({ text, step, isOld }) => (
            <Link key={step} class={isOld ? "old" : undefined} skipTab onFollow={() => playhead?.jumpTo(step)}>
              {text}
            </Link>
          ))}
        </span>
      )}
    </div>
  );
}

/** Sizes the gutters of the lines inside it. */
export function Numbered({ upTo, children }: { upTo: number; children: ComponentChildren }) {
  return (
    <div class="fill" style={{ "--digits": String(upTo).length }}>
      {children}
    </div>
  );
}
