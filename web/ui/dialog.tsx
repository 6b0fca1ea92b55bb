import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useStore } from "../state/store.ts";
import { Button } from "./controls.tsx";

interface Props {
  title: string;
  /** Leaves out the heading. */
  plain?: boolean;
  children: ComponentChildren;
}

export function Dialog({ title, plain, children }: Props) {
  const { dialog } = useStore();
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opened = element.current;
    opened?.showModal();
    // Closing, unlike removal, gives the focus back.
    return () => opened?.close();
  }, []);
  const close = () => {
    dialog.value = undefined;
  };
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape closes it too
    <dialog
      ref={element}
      class="floating dialog"
      aria-label={title}
      onCancel={close}
      onClick={(event) => event.target === element.current && close()}
    >
      {!plain && (
        <div class="dialog-head">
          <h2>{title}</h2>
          <Button label="Close" icon={X} iconOnly onClick={close} />
        </div>
      )}
      {children}
    </dialog>
  );
}
