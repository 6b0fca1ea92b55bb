import { useMemo, useState } from "preact/hooks";
import { type Flow, type Span, spansAround } from "./flow.ts";

const mostBlocksUnfolded = 400;
const fewestBlocksShown = 40;
const deepestUnfolded = 24;

/** A large function opens with just enough levels unfolded to show its outline. */
function firstDepth({ ordered, controlFlow }: Flow): number {
  if (ordered.length <= mostBlocksUnfolded) return deepestUnfolded;
  const blocksAt = new Array<number>(deepestUnfolded).fill(0);
  for (const { construct = 0 } of ordered) {
    const depth = controlFlow.constructs[construct]?.depth ?? 0;
    if (depth < deepestUnfolded) blocksAt[depth] = (blocksAt[depth] ?? 0) + 1;
  }
  let shown = 0;
  const depth = blocksAt.findIndex((count) => {
    shown += count;
    return shown >= fewestBlocksShown;
  });
  return depth < 0 ? deepestUnfolded : depth;
}

interface Choices {
  functionId: number;
  /** Constructs deeper than this are folded, unless `chosen` says otherwise. */
  depth?: number;
  chosen: Map<number, boolean>;
  /** The blocks that were wanted when the user last folded something: they may stay hidden. */
  dismissed?: string;
}

/** Which constructs are folded. Those that hide a wanted block unfold, until the user folds them again. */
export function useFolds(flow: Flow, wanted: (number | undefined)[]) {
  const { functionId } = flow;
  const [stored, store] = useState<Choices>();
  const choices = useMemo<Choices>(
    () => (stored?.functionId === functionId ? stored : { functionId, chosen: new Map() }),
    [stored, functionId],
  );
  const depth = useMemo(() => choices.depth ?? firstDepth(flow), [flow, choices.depth]);
  const isFolded = (span: Span) => choices.chosen.get(span.key) ?? span.depth > depth;
  const dismissed = wanted.join();

  const positions = dismissed === choices.dismissed ? [] : wanted.map((id) => flow.byId.get(id ?? 0)?.position);
  const hiding = positions.flatMap((position) =>
    spansAround(flow, position).filter((span) => span.begin !== position && isFolded(span)),
  );
  const choose = (spans: Span[], folded: boolean) => {
    const chosen = new Map([...choices.chosen, ...spans.map(({ key }) => [key, folded] as const)]);
    store({ ...choices, chosen, dismissed: folded ? dismissed : undefined });
  };
  if (hiding.length > 0) choose(hiding, false);

  return {
    isFolded,
    /** Changes whenever `isFolded` does. */
    version: choices,
    fold: (span: Span) => choose([span], true),
    unfoldAt(block: number) {
      const position = flow.byId.get(block)?.position;
      const outermost = flow.spans.find((span) => span.begin === position && isFolded(span));
      if (outermost) choose([outermost], false);
    },
    foldBelow: (level: number) => store({ functionId, depth: level, chosen: new Map(), dismissed }),
  };
}
