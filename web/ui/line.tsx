import type { ComponentChildren } from "preact";
import type { Diagnostic } from "spirv-inspector";
import { SeverityIcon } from "./severity.tsx";

interface Props {
  number: number | undefined;
  current?: boolean;
  severity?: Diagnostic["severity"];
  /** Explains the severity. */
  title?: string;
  /** Attributes for styles and tests. */
  data?: Record<`data-${string}`, unknown>;
  onClick?(event: MouseEvent): void;
  children: ComponentChildren;
}

/** A numbered line of code, in a `VirtualList` of the class `code-lines`. The list, not the line, takes the keys. */
export function Line({ number, current, severity, title, data, onClick, children }: Props) {
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions lint/a11y/useKeyWithClickEvents: see above
    <div class="line" {...data} data-severity={severity} aria-current={current || undefined} onClick={onClick}>
      <span class="gutter" title={title}>
        {severity && <SeverityIcon severity={severity} />}
        {number}
      </span>
      {children}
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
