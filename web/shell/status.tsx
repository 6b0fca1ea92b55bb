import { X } from "lucide-preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { useStore } from "../state/store.ts";
import { Button } from "../ui/controls.tsx";
import { Banner } from "./banners.tsx";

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
    <div class="floating progress">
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
  const hasLapsed = shown?.hasLapsed?.();
  useLayoutEffect(() => {
    if (hasLapsed) dismiss();
  }, [hasLapsed]);
  if (!shown) return null;
  const { kind, title, detail, action } = shown;
  return (
    <Banner tone={kind === "error" ? "red" : "accent"} title={title} detail={detail} isAlert={kind === "error"}>
      {action && <Button label={action.label} onClick={action.run} />}
      <Button label="Dismiss" icon={X} iconOnly onClick={dismiss} />
    </Banner>
  );
}

/** The message, which has a row of its own below the panes so that it covers nothing, and long work. */
export function Status() {
  const isWorking = useStore().core.running.value !== undefined;
  return (
    <div class="status" aria-live="polite" data-working={isWorking || undefined}>
      <Progress />
      <Notice />
    </div>
  );
}
