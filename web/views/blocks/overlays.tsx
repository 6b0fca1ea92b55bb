// What Run and Compare add to the picture of a function: marks on its blocks, and a bar that says what they are.
import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { blockChanges } from "../../comparing/block-changes.ts";
import { useComparison, useCounterparts } from "../../comparing/use-comparison.ts";
import type { Marks } from "../../graph/drawing.ts";
import { Lanes } from "../../running/lanes.tsx";
import { pathMarks } from "../../running/marks.ts";
import { usePlayhead } from "../../running/playhead.ts";
import { comparingSetting } from "../../state/comparing.ts";
import { messageOf } from "../../state/notices.ts";
import { useAsync } from "../../state/query.ts";
import { useDeclared } from "../../state/store.ts";
import { Button, Spacer, Toolbar } from "../../ui/controls.tsx";
import type { Flow } from "./flow.ts";

export interface Overlay {
  /** By block. They follow folds, and reach the legend and exports. */
  marks?: Marks;
  bar?: ComponentChildren;
  /** Hides the selected block's own edges and tags, which could be taken for a part of these marks. */
  standsAlone?: boolean;
}

/** While the module is being compared with another: the blocks and edges that changed. */
export function useComparedBlocks({ functionId }: Flow): Overlay | undefined {
  const { chosen } = useCounterparts();
  const [, set] = useDeclared(comparingSetting);
  const { value: compared, error } = useComparison();
  const found = useAsync(async () => compared && blockChanges(compared, functionId), [compared, functionId]);
  if (!chosen) return undefined;
  const changes = found.pending ? undefined : found.value;
  const failure = error ?? found.error;
  const bar = (
    <Toolbar>
      <span class="overlay-note" data-testid="block-changes" aria-busy={!changes && !failure}>
        Since {chosen.name}: {changes?.tally ?? (failure ? messageOf(failure) : "comparing…")}
      </span>
      <Spacer />
      <Button label="Stop comparing" icon={X} iconOnly onClick={() => set({ against: undefined })} />
    </Toolbar>
  );
  return { marks: changes?.marks, bar };
}

/** While an invocation is being debugged: its path so far, and the lanes that run with it. */
export function useBlocksRun(flow: Flow): Overlay | undefined {
  const playhead = usePlayhead();
  const marks = useMemo(() => playhead && pathMarks(playhead, (block) => flow.byId.has(block)), [playhead, flow]);
  if (!playhead || !marks) return undefined;
  const hasRun = marks.nodes.size > 0;
  const bar = (!hasRun || playhead.timeline.trace.subgroup.length > 1) && (
    <Toolbar>{hasRun ? <Lanes playhead={playhead} /> : "This function has not run up to this step."}</Toolbar>
  );
  return { marks, bar, standsAlone: hasRun };
}
