import { useLayoutEffect, useMemo } from "preact/hooks";
import { useDeclared } from "../../state/store.ts";
import { type Flow, type Span, spansAround } from "./flow.ts";
import { foldsState } from "./state.ts";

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

type Exceptions = Record<"folded" | "unfolded", number[]>;

function foldedBy(depth: number, exceptions: Exceptions) {
  const [folded, unfolded] = [new Set(exceptions.folded), new Set(exceptions.unfolded)];
  return (span: Span) => folded.has(span.key) || (span.depth > depth && !unfolded.has(span.key));
}

/** Which constructs are folded. Those that hide a wanted block unfold, until the user folds them again. */
export function useFolds(flow: Flow, functionLabel: string, wanted: (number | undefined)[]) {
  const [stored, store] = useDeclared(foldsState, functionLabel);
  const depth = useMemo(() => stored.depth ?? firstDepth(flow), [flow, stored.depth]);
  const dismissed = wanted.join();

  /** The exceptions, with some constructs added to one list and taken from the other. */
  function choosing(base: Exceptions, spans: Span[], choice: keyof Exceptions): Exceptions {
    const keys = new Set(spans.map(({ key }) => key));
    const others = (list: number[]) => list.filter((key) => !keys.has(key));
    const rest = { folded: others(base.folded), unfolded: others(base.unfolded) };
    const exceptional = spans.filter((span) => span.depth > depth === (choice === "unfolded"));
    return { ...rest, [choice]: [...rest[choice], ...exceptional.map(({ key }) => key)] };
  }

  const positions = dismissed === stored.dismissed ? [] : wanted.map((id) => flow.byId.get(id ?? 0)?.position);
  const isStoredFolded = foldedBy(depth, stored);
  const hiding = new Set(
    positions.flatMap((at) => spansAround(flow, at).filter((span) => span.begin !== at && isStoredFolded(span))),
  );
  const exceptions = choosing(stored, [...hiding], "unfolded");
  // What a selection has unfolded stays so when the selection moves on.
  useLayoutEffect(() => {
    if (hiding.size > 0) store({ ...exceptions, dismissed: "" });
  });
  const isFolded = useMemo(() => foldedBy(depth, exceptions), [depth, JSON.stringify(exceptions)]);

  return {
    /** The same function for as long as its answers are the same. */
    isFolded,
    fold: (span: Span) => store({ ...choosing(exceptions, [span], "folded"), dismissed }),
    unfoldAt(block: number) {
      const position = flow.byId.get(block)?.position;
      const outermost = flow.spans.find((span) => span.begin === position && isFolded(span));
      if (outermost) store({ ...choosing(exceptions, [outermost], "unfolded"), dismissed: "" });
    },
    foldAll: () => store({ depth: 0, folded: [], unfolded: [], dismissed }),
    unfoldAll: () => store({ depth: flow.spans.length, folded: [], unfolded: [], dismissed: "" }),
  };
}
