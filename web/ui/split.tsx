import { normalizeProps, useMachine } from "@zag-js/preact";
import * as splitter from "@zag-js/splitter";
import { type ComponentChildren, Fragment } from "preact";
import { useId, useRef, useState } from "preact/hooks";

export interface SplitPane {
  /** Names the handle after it, too. */
  name: string;
  /** Its first share of the room, relative to the others. */
  share: number;
  content: ComponentChildren;
}

/** Panes with handles between them that the pointer and the arrow keys move. It fills a flex column. */
export function Split({ panes, vertical }: { panes: SplitPane[]; vertical?: boolean }) {
  const root = useRef<HTMLDivElement>(null);
  const total = panes.reduce((sum, pane) => sum + pane.share, 0);
  // Each set of panes remembers its own sizes.
  const arrangement = panes.map(({ name }) => name).join();
  const [dragged, setDragged] = useState<Record<string, number[]>>({});
  const size = dragged[arrangement] ?? panes.map(({ share }) => (100 * share) / total);
  const service = useMachine(splitter.machine, {
    id: useId(),
    getRootNode: () => root.current?.getRootNode() ?? document,
    orientation: vertical ? "vertical" : "horizontal",
    panels: panes.map(({ name }) => ({ id: name, minSize: 8 })),
    size,
    onResize: (resized) =>
      resized.size.length === panes.length && setDragged({ ...dragged, [arrangement]: resized.size }),
    keyboardResizeBy: 2,
  });
  const api = splitter.connect(service, normalizeProps);
  return (
    <div {...api.getRootProps()} ref={root} class="split">
      {panes.map(({ name, content }, index) => {
        const next = panes[index + 1];
        return (
          <Fragment key={name}>
            <div {...api.getPanelProps({ id: name })} class="fill">
              {content}
            </div>
            {next && (
              // biome-ignore lint/a11y/useAriaPropsSupportedByRole: the splitter gives it the role of a separator
              <div
                {...api.getResizeTriggerProps({ id: `${name}:${next.name}` })}
                class="split-handle"
                aria-label={`Resize the ${name}`}
              />
            )}
          </Fragment>
        );
      })}
    </div>
  );
}
