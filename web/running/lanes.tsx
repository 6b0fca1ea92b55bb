// Which lanes of the subgroup run the step that the debugger is at. Each is a button that debugs its invocation.
import { invocationText } from "../../bindings/run-text.ts";
import { laneCount } from "./marks.ts";
import type { TimelinePlayhead } from "./playhead.ts";

export function Lanes({ playhead }: { playhead: TimelinePlayhead }) {
  const { subgroup, lane: own } = playhead.timeline.trace;
  const { lanes } = playhead.step;
  if (subgroup.length === 1) return null;
  return (
    <div class="run-subgroup">
      <p class="caption">
        {laneCount(lanes)} of {subgroup.length} lanes run this step
      </p>
      <div class="run-lanes">
        {subgroup.map((invocation, lane) => {
          const isActive = ((lanes >>> lane) & 1) !== 0;
          const title = `Lane ${lane}, ${isActive ? "active" : "idle"}: ${invocationText(playhead.setup.model, invocation)}`;
          return (
            <button
              key={lane}
              type="button"
              title={title}
              aria-label={title}
              aria-current={lane === own || undefined}
              data-active={isActive || undefined}
              onClick={() => playhead.switchTo(invocation)}
            >
              {lane}
            </button>
          );
        })}
      </div>
    </div>
  );
}
