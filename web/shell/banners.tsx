// Standing facts that make what is on screen less than it seems. Each is shown for as long as it holds.
import { useComputed } from "@preact/signals";
import { CircleAlert, Info, TriangleAlert, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { declareModuleSetting } from "../state/declared.ts";
import { flag } from "../state/fields.ts";
import { useDeclared, useStore } from "../state/store.ts";
import { Button } from "../ui/controls.tsx";
import { downloads } from "../ui/downloads.ts";
import { visiblePanes } from "./layout.ts";

const icons = { red: CircleAlert, amber: TriangleAlert, accent: Info };

interface Props {
  tone: keyof typeof icons;
  title: string;
  detail?: string;
  isAlert?: boolean;
  /** Its buttons. */
  children: ComponentChildren;
}

export function Banner({ tone, title, detail, isAlert, children }: Props) {
  const Icon = icons[tone];
  return (
    <div class={`banner tone-${tone}`} role={isAlert ? "alert" : undefined}>
      <Icon aria-hidden="true" />
      <div class="banner-text">
        <strong>{title}</strong> {detail && <p>{detail}</p>}
      </div>
      <div class="banner-buttons">{children}</div>
    </div>
  );
}

function NotSaved() {
  const store = useStore();
  const failure = store.storageFailure.value;
  const isEdited = store.draft.value !== undefined;
  // Someone who only reads may put it away, until there is something to lose.
  const [dismissed, setDismissed] = useState(false);
  if (!failure || (dismissed && !isEdited)) return null;
  return (
    <Banner
      tone="amber"
      title="Your work is not being saved"
      detail={`${failure} Closing or reloading this tab would lose it.`}
    >
      {isEdited ? (
        <Button label="Download my text" onClick={() => downloads(store, 0).at(-1)?.run()} />
      ) : (
        <Button label="Dismiss" onClick={() => setDismissed(true)} />
      )}
    </Banner>
  );
}

function Conflict() {
  const { active, keepEdits, takeRewrittenFile } = useStore();
  const name = useComputed(() => active.value?.conflict && active.value.name).value;
  if (!name) return null;
  return (
    <Banner
      tone="amber"
      title={`${name} has changed on disk`}
      detail="You are looking at your edits of an older version."
    >
      <Button
        label="Show the new file"
        title="Your edits are kept as a module of their own"
        onClick={takeRewrittenFile}
      />
      <Button label="Keep my edits" onClick={keepEdits} />
    </Banner>
  );
}

function NotAssembled() {
  const store = useStore();
  const failure = store.draftFailure.value;
  // The editor says so itself.
  if (!failure || (store.editing.value && visiblePanes(store).includes("listing"))) return null;
  function edit() {
    store.editing.value = true;
    store.showView("listing");
  }
  const where = failure.line === undefined ? "" : `Line ${failure.line}: `;
  const shown = store.isBlank.value ? "there is no module yet" : "this is an older version";
  return (
    <Banner
      tone="red"
      title={`Your text does not ${store.glsl.value ? "compile" : "assemble"}, so ${shown}`}
      detail={where + failure.message}
    >
      <Button label="Show the text" onClick={edit} />
    </Banner>
  );
}

function Refused() {
  const { work, editPasses } = useStore();
  const { refusal, steps = [] } = work.value ?? {};
  if (!refusal) return null;
  return (
    <Banner tone="amber" title={`The pipeline stops before ${refusal.pass}`} detail={refusal.reason}>
      {refusal.cancelled && <Button label="Run it" onClick={() => editPasses((passes) => passes)} />}
      <Button label="Remove the pass" onClick={() => editPasses((passes) => passes.toSpliced(steps.length, 1))} />
    </Banner>
  );
}

/** About the text of the message, so that it comes back when other lines are left out. */
const skippedState = declareModuleSetting("skipped", { dismissed: flag() });

function Skipped() {
  const messages = useStore().work.value?.original.skipped.map(({ message }) => message) ?? [];
  const detail = messages.join("\n");
  const [{ dismissed }, set] = useDeclared(skippedState, detail);
  if (messages.length === 0 || dismissed) return null;
  return (
    <Banner tone="accent" title="Part of the text was left out" detail={detail}>
      <Button label="Dismiss" icon={X} iconOnly onClick={() => set({ dismissed: true })} />
    </Banner>
  );
}

export function Banners() {
  return (
    <div class="banners" aria-live="polite">
      <NotSaved />
      <Conflict />
      <NotAssembled />
      <Refused />
      <Skipped />
    </div>
  );
}
