import { ChevronsDownUp, ChevronsUpDown, TextAlignStart } from "lucide-preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { blocksDot } from "../../../bindings/dot.ts";
import { Canvas } from "../../graph/canvas.tsx";
import { ExportMenu } from "../../graph/export.tsx";
import { LaidOut, useLayout } from "../../graph/laid-out.tsx";
import { ProblemNote } from "../../graph/problem-note.tsx";
import { useProblems } from "../../state/problems.ts";
import { useQuery } from "../../state/query.ts";
import { useModule, useStore } from "../../state/store.ts";
import { Button, Segmented, Spacer, Toolbar } from "../../ui/controls.tsx";
import { counted, formatNumber } from "../../ui/format.ts";
import { FunctionPicker } from "../../ui/function-picker.tsx";
import { StepButton } from "../steps/algorithms.tsx";
import { BlockFacts, mostListed } from "./block-facts.tsx";
import { layOutDominators } from "./dominator-layout.ts";
import { type Flow, spansAround } from "./flow.ts";
import { useFolds } from "./folds.ts";
import { layOutGraph } from "./graph-layout.ts";
import { largestListedFunction, withInstructions } from "./instructions.ts";
import { blockMarks, marksOnShow, type Phi } from "./marks.ts";
import { chosenMode, listsInstructions, modes } from "./modes.ts";
import type { FlowDrawing } from "./nested-layout.ts";
import { layOutOrders, misplaced } from "./order-layout.ts";
import { useFunction, WithFlow } from "./with-flow.tsx";

/** In a larger function, values are placed only once a phi itself is selected, so that a click starts no long work. */
const largestPlacedFunction = 20_000;

/** The selected phi, or else those of the selected block. */
function usePhis(): Phi[] {
  const { id, opcode, block } = useStore().selection.value ?? {};
  const holder = useFunction();
  const phi = opcode === "OpPhi" ? id : undefined;
  const found = useQuery(
    async (module) => {
      if (!holder || block === undefined || (!phi && holder.instructionCount > largestPlacedFunction)) return [];
      const values = await module.ask("values", holder.id, { rule: "minimal" });
      const phis = values.filter((value) => (phi ? value.id === phi : value.isPhi && value.block === block));
      const labelled = phis.slice(0, mostListed).map(async (value) => {
        const inputs = await module.ask("labels", value.incoming?.map((input) => input.value) ?? []);
        return { ...value, inputs };
      });
      return Promise.all(labelled);
    },
    [holder, block, phi],
  ).value;
  return found?.[0]?.block === block && found ? found : [];
}

function OrderSummary({ flow }: { flow: Flow }) {
  const { addPass } = useStore();
  const moved = useMemo(() => misplaced(flow).length, [flow]);
  return (
    <Toolbar>
      {moved === 0
        ? "The file already has these blocks in structured order."
        : `${formatNumber(moved)} of ${counted(flow.ordered.length, "block")} are elsewhere in the file.`}
      <Spacer />
      {moved > 0 && <Button label="Reorder the file" onClick={() => addPass("order-blocks")} />}
    </Toolbar>
  );
}

function FunctionGraph({ flow }: { flow: Flow }) {
  const store = useStore();
  const { selection, problem, selectId } = store;
  const choice = chosenMode(store);
  const mode = choice.value;
  const module = useModule();
  const { label = "", instructionCount = 0 } = useFunction() ?? {};
  const listing = listsInstructions(store);
  const canList = instructionCount <= largestListedFunction;
  const lists = listing.value && canList && mode === "graph" ? store.listingMode.value : undefined;
  const block = flow.byId.get(selection.value?.block ?? 0);
  const picked = problem.value?.function === flow.functionId ? problem.value : undefined;
  useLayoutEffect(() => {
    if (picked?.edge) choice.value = "graph";
  }, [picked]);
  const problems = useProblems().value;
  const phis = usePhis();
  const phi = phis.find(({ id }) => id === selection.value?.id);
  const parents = phi?.incoming?.slice(0, mostListed).map(({ parent }) => parent) ?? [];
  const folds = useFolds(flow, [block?.id, picked?.block, picked?.edge?.from, picked?.edge?.to, ...parents]);

  const layout = useLayout(
    async (signal) => {
      const layOut = {
        graph: async () =>
          layOutGraph(lists ? await withInstructions(module, flow, lists) : flow, folds.isFolded, signal),
        order: () => layOutOrders(flow),
        dominators: () => layOutDominators(flow),
      };
      const drawing: FlowDrawing = await layOut[mode]();
      return { drawing, mode, subject: [flow.functionId, mode, lists].join() };
    },
    [flow, mode, lists, folds.version],
  );
  const { drawing, mode: drawn = mode } = layout.value ?? {};
  const marks = useMemo(() => {
    const own = problems?.filter((found) => found.function === flow.functionId) ?? [];
    const all = blockMarks(flow, { mode: drawn, block, phi, problems: own, picked });
    return { ...marksOnShow(all, drawing?.standIn), instruction: selection.value?.instruction };
  }, [flow, drawing, selection.value, phi, problems, picked]);
  const shown = (id: number | undefined) => (id === undefined ? id : (drawing?.standIn?.(id) ?? id));

  function fold(key?: number) {
    const span =
      key === undefined ? spansAround(flow, block?.position).at(-1) : flow.spans.find((at) => at.key === key);
    if (!span || mode !== "graph") return undefined;
    folds.fold(span);
    return flow.ordered[span.begin]?.id;
  }

  return (
    <>
      <Toolbar>
        <FunctionPicker />
        <Segmented label="Picture" value={mode} options={modes} onChange={(name) => (choice.value = name)} />
        <Spacer />
        <span class="graph-tools">
          {mode === "graph" && canList && (
            <Button
              label="List the instructions"
              icon={TextAlignStart}
              iconOnly
              pressed={listing.value}
              onClick={() => (listing.value = !listing.value)}
            />
          )}
          {mode === "graph" && flow.spans.length > 0 && (
            <>
              <Button label="Fold all" icon={ChevronsDownUp} iconOnly onClick={() => folds.foldBelow(0)} />
              <Button label="Unfold all" icon={ChevronsUpDown} iconOnly onClick={() => folds.foldBelow(Infinity)} />
            </>
          )}
          <StepButton algorithm="order-blocks" />
          <ExportMenu
            name={label}
            drawing={drawing}
            marks={marks}
            dot={() => blocksDot(label, flow.controlFlow, flow.blocks)}
          />
        </span>
      </Toolbar>
      {picked && <ProblemNote problem={picked} />}
      {mode === "order" && <OrderSummary flow={flow} />}
      <LaidOut layout={layout}>
        {({ drawing, subject }) => (
          <Canvas
            label={`Blocks of %${label}`}
            drawing={drawing}
            marks={marks}
            selected={shown(block?.id)}
            reveal={shown(picked?.block ?? picked?.edge?.from ?? block?.id)}
            subject={subject}
            tall
            onSelect={selectId}
            onExpand={folds.unfoldAt}
            onFold={fold}
          />
        )}
      </LaidOut>
      {block && <BlockFacts flow={flow} block={block} phis={phis} />}
    </>
  );
}

export default function Blocks() {
  return <WithFlow>{(flow) => <FunctionGraph flow={flow} />}</WithFlow>;
}
