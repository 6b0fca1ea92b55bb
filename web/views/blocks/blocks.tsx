import { ChevronsDownUp, ChevronsUpDown, TextAlignStart } from "lucide-preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { Canvas } from "../../graph/canvas.tsx";
import { ExportMenu } from "../../graph/export.tsx";
import { LaidOut, useLayout } from "../../graph/laid-out.tsx";
import { overlaid } from "../../graph/marks.ts";
import { ProblemNote } from "../../graph/problem-note.tsx";
import { useCurrentProblems } from "../../state/problems.ts";
import { useQuery } from "../../state/query.ts";
import { useDeclared, useModule, useStore } from "../../state/store.ts";
import { StepButton } from "../../stepping/algorithms.tsx";
import { Button, Segmented, Spacer, Toolbar } from "../../ui/controls.tsx";
import { counted, formatNumber } from "../../ui/format.ts";
import { FunctionPicker } from "../../ui/function-picker.tsx";
import { BlockFacts, mostListed } from "./block-facts.tsx";
import { layOutDominators } from "./dominator-layout.ts";
import { type Flow, spansAround } from "./flow.ts";
import { useFolds } from "./folds.ts";
import { layOutGraph } from "./graph-layout.ts";
import { largestListedFunction, withInstructions } from "./instructions.ts";
import { blockMarks, marksOnShow, type Phi, phiMarks, problemMarks } from "./marks.ts";
import type { FlowDrawing } from "./nested-layout.ts";
import { layOutOrders, misplaced } from "./order-layout.ts";
import { type Overlay, useBlocksRun, useComparedBlocks } from "./overlays.tsx";
import { blocksState, modes } from "./state.ts";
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
      const labelled = phis.map(async (value) => {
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

function FunctionGraph({ flow, overlay }: { flow: Flow; overlay?: Overlay }) {
  const store = useStore();
  const { selection, problem, selectId } = store;
  const [{ mode, instructions }, choose] = useDeclared(blocksState);
  const module = useModule();
  const { label = "", instructionCount = 0 } = useFunction() ?? {};
  const canList = instructionCount <= largestListedFunction;
  const lists = instructions && canList && mode === "graph" ? store.listingMode.value : undefined;
  const block = flow.byId.get(selection.value?.block ?? 0);
  const picked = problem.value?.function === flow.functionId ? problem.value : undefined;
  useLayoutEffect(() => {
    if (picked?.edge) choose({ mode: "graph" });
  }, [picked]);
  const problems = useCurrentProblems();
  const phis = usePhis();
  const phi = phis.find(({ id }) => id === selection.value?.id);
  const parents = phi?.incoming?.slice(0, mostListed).map(({ parent }) => parent) ?? [];
  const folds = useFolds(flow, label, [block?.id, picked?.block, picked?.edge?.from, picked?.edge?.to, ...parents]);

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
    [flow, mode, lists, folds.isFolded],
  );
  const { drawing, mode: drawn = mode } = layout.value ?? {};
  const marks = useMemo(() => {
    const own = problems?.filter((found) => found.function === flow.functionId) ?? [];
    const isGraph = drawn === "graph";
    // From the bottom up. A phi's inputs lie over the overlay, since some of them would pass for all.
    const layers = [
      block && !(isGraph && (phi || overlay?.standsAlone)) && blockMarks(flow, block, drawn),
      overlay?.marks && (isGraph ? overlay.marks : { ...overlay.marks, edges: [] }),
      phi && isGraph && !overlay?.standsAlone && phiMarks(phi),
    ];
    const all = [...(picked ? [] : layers), problemMarks(own, picked, drawn)]
      .flatMap((layer) => (layer ? marksOnShow(layer, drawing?.standIn) : []))
      .reduce(overlaid);
    return { ...all, instruction: selection.value?.instruction };
  }, [flow, drawing, selection.value, phi, problems, picked, overlay?.marks]);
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
        <Segmented label="Picture" value={mode} options={modes} onChange={(name) => choose({ mode: name })} />
        <Spacer />
        <span class="graph-tools">
          {mode === "graph" && canList && (
            <Button
              label="List the instructions"
              icon={TextAlignStart}
              iconOnly
              pressed={instructions}
              onClick={() => choose({ instructions: !instructions })}
            />
          )}
          {mode === "graph" && flow.spans.length > 0 && (
            <>
              <Button label="Fold all" icon={ChevronsDownUp} iconOnly onClick={folds.foldAll} />
              <Button label="Unfold all" icon={ChevronsUpDown} iconOnly onClick={folds.unfoldAll} />
            </>
          )}
          <StepButton algorithm="order-blocks" />
          <ExportMenu name={drawn === "graph" ? label : `${label}.${drawn}`} drawing={drawing} marks={marks} />
        </span>
      </Toolbar>
      {picked ? <ProblemNote problem={picked} /> : overlay?.bar}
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

/** A run is shown in place of a comparison, since both use green. */
function MarkedFunction({ flow }: { flow: Flow }) {
  const [run, comparison] = [useBlocksRun(flow), useComparedBlocks(flow)];
  return <FunctionGraph flow={flow} overlay={run ?? comparison} />;
}

export default function Blocks() {
  return <WithFlow>{(flow) => <MarkedFunction flow={flow} />}</WithFlow>;
}
