import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, Pause, Play } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { Button } from "../../ui/controls.tsx";
import { formatNumber } from "../../ui/format.ts";

const stepMilliseconds = 1600;

/** Moves through a number of steps. No button is ever disabled, which would drop the keyboard's focus at either end. */
export function Transport({ index, count, go }: { index: number; count: number; go(index: number): void }) {
  const [playing, setPlaying] = useState(false);
  const last = count - 1;
  useEffect(() => {
    if (!playing) return;
    if (index >= last) return setPlaying(false);
    const timer = setTimeout(go, stepMilliseconds, index + 1);
    return () => clearTimeout(timer);
  }, [playing, index]);

  const to = (step: number) => () => {
    setPlaying(false);
    go(step);
  };
  function play() {
    if (!playing) go(index >= last ? 0 : index + 1);
    setPlaying(!playing);
  }
  return (
    <div class="steps-transport">
      <Button label="First step" icon={ChevronFirst} iconOnly onClick={to(0)} />
      <Button label="Previous step" title="Previous step (←)" icon={ChevronLeft} iconOnly onClick={to(index - 1)} />
      <Button label="Next step" title="Next step (→)" icon={ChevronRight} primary onClick={to(index + 1)} />
      <Button label="Last step" icon={ChevronLast} iconOnly onClick={to(last)} />
      <Button label={playing ? "Pause" : "Play"} icon={playing ? Pause : Play} iconOnly onClick={play} />
      <input
        type="range"
        aria-label="Step"
        min={1}
        max={count}
        value={index + 1}
        onInput={(event) => to(event.currentTarget.valueAsNumber - 1)()}
      />
      <span class="muted" data-testid="step-count">
        {formatNumber(index + 1)} of {formatNumber(count)}
      </span>
    </div>
  );
}
