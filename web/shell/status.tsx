import { CircleAlert, Info, X } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { useStore } from "../state/store.ts";
import { Button } from "../ui/controls.tsx";

const quietMilliseconds = 400;

function Progress() {
  const { core } = useStore();
  const job = core.running.value;
  const [slow, setSlow] = useState<{ job: unknown; seconds: number }>();
  useEffect(() => {
    if (!job) return;
    const start = performance.now();
    const timer = setInterval(() => setSlow({ job, seconds: (performance.now() - start) / 1000 }), quietMilliseconds);
    return () => clearInterval(timer);
  }, [job]);
  if (!job || slow?.job !== job) return null;
  return (
    <div class="floating toast">
      <span class="spinner" role="progressbar" aria-label={job.activity} />
      <p>
        {job.activity}…{" "}
        <span class="muted" aria-hidden="true">
          {slow.seconds >= 1 && `${Math.floor(slow.seconds)} s`}
        </span>
      </p>
      <Button label="Cancel" onClick={() => core.cancel()} />
    </div>
  );
}

function Notice() {
  const { notice } = useStore();
  const shown = notice.value;
  const dismiss = () => {
    notice.value = undefined;
  };
  useEffect(() => {
    if (shown?.kind !== "info" || shown.action) return;
    const timer = setTimeout(dismiss, 5000);
    return () => clearTimeout(timer);
  }, [shown]);
  if (!shown) return null;
  const { kind, title, detail, action } = shown;
  const Icon = kind === "error" ? CircleAlert : Info;
  return (
    <div
      class={`floating toast tone-${kind === "error" ? "red" : "accent"}`}
      role={kind === "error" ? "alert" : undefined}
    >
      <Icon aria-hidden="true" />
      <div>
        <strong>{title}</strong>
        {detail && <p>{detail}</p>}
      </div>
      {action && <Button label={action.label} onClick={action.run} />}
      <Button label="Dismiss" icon={X} iconOnly onClick={dismiss} />
    </div>
  );
}

/** Long work and messages, floating over the panes. */
export function Status() {
  return (
    <div class="toasts" aria-live="polite">
      <Notice />
      <Progress />
    </div>
  );
}
