import type { ComponentChildren } from "preact";

/** The strip under a picture that tells about the selection. */
export function Panel({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for form controls
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard
    <div class="graph-panel" role="group" aria-label={label} tabIndex={0}>
      {children}
    </div>
  );
}
