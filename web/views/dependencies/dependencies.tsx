import { Network as NetworkIcon } from "lucide-preact";
import { useMemo, useRef } from "preact/hooks";
import { dependenciesDot } from "../../../bindings/dot.ts";
import { Canvas } from "../../graph/canvas.tsx";
import { ExportMenu } from "../../graph/export.tsx";
import { layOutToFit } from "../../graph/graphviz.ts";
import { LaidOut, useLayout } from "../../graph/laid-out.tsx";
import { ProblemNote } from "../../graph/problem-note.tsx";
import { sizeOf, useSize } from "../../graph/use-size.ts";
import { useQuery } from "../../state/query.ts";
import { useDeclared, useModule, useStore } from "../../state/store.ts";
import { StepButton } from "../../stepping/algorithms.tsx";
import { Button, Checkbox, Spacer, Toolbar } from "../../ui/controls.tsx";
import { formatNumber } from "../../ui/format.ts";
import { IdLink } from "../../ui/links.tsx";
import { Split } from "../../ui/split.tsx";
import { Await, Empty } from "../../ui/states.tsx";
import { askColumns, type Column, entryPointsAtOnce, routesTo } from "./accesses.ts";
import { EntryPointPicker } from "./entry-point-picker.tsx";
import { dependencyMarks } from "./marks.ts";
import { indexNetwork, type Network } from "./network.ts";
import { pictureOf } from "./picture.ts";
import { Resources } from "./resources.tsx";
import { useScope } from "./scope.ts";
import { dependenciesState } from "./state.ts";
import { Why } from "./why.tsx";

const narrowestSideBySide = 1150;
/** Of the functions on the way to a variable, a neighbourhood takes this many. The panel lists them all. */
const mostInFocus = 40;

function ScopeBar({ scope }: { scope: ReturnType<typeof useScope> }) {
  const { centre, shown, total, canShowAll } = scope;
  const [, choose] = useDeclared(dependenciesState);
  return (
    <div class="dependencies-scope">
      {centre === undefined ? (
        `All ${formatNumber(total)} declarations`
      ) : (
        <span class="truncate">
          {shown.size} of {formatNumber(total)} declarations, around <IdLink id={centre} />
        </span>
      )}
      <Spacer />
      {canShowAll && (
        <Button
          label={centre === undefined ? "Show a neighbourhood" : "Show all"}
          onClick={() => choose({ everything: centre !== undefined })}
        />
      )}
    </div>
  );
}

function Overview({ network, columns }: { network: Network; columns: Column[] }) {
  const store = useStore();
  const module = useModule();
  const body = useRef<HTMLDivElement>(null);
  const graphPane = useRef<HTMLDivElement>(null);
  const { width } = useSize(body);
  const [{ types, constants, everything }, choose] = useDeclared(dependenciesState);

  const selection = store.selection.value;
  const selected = network.byId.get(selection?.function ?? selection?.id ?? 0);
  const chosen = columns.find(({ index }) => index === store.entryPoint.value);
  const problem = store.problem.value?.path ? store.problem.value : undefined;
  const around = useMemo(() => {
    if (!selected || selected.kind === "other") return [];
    const callers = routesTo(selected.id, chosen ? [chosen] : columns).flatMap(({ calls }) => calls.toReversed());
    return [...new Set([selected.id, ...callers])].slice(0, mostInFocus);
  }, [selected, chosen, columns]);
  const kinds = ["function", "variable", ...(types ? ["type"] : []), ...(constants ? ["constant"] : [])];
  const dot = () => dependenciesDot(network.declarations.filter(({ kind }) => kinds.includes(kind)));
  const scope = useScope(network, {
    kinds,
    everything,
    focus: problem?.path ?? around,
    home: chosen?.entryPoint.function ?? store.functionId.value,
  });

  const layout = useLayout(
    async (signal) => ({
      drawing: await layOutToFit(
        pictureOf(network, module, scope.shown, scope.wanted),
        sizeOf(graphPane.current),
        signal,
      ),
      subject: [scope.centre, types, constants].join(),
    }),
    [scope.shown],
  );
  const marks = useMemo(() => {
    const all = dependencyMarks(network, { columns, chosen, selected: selected?.id, problem });
    if (!chosen && scope.centre && !all.nodes.has(scope.centre))
      all.nodes.set(scope.centre, { tone: "accent", filled: true });
    return { ...all, edges: all.edges.filter(({ from, to }) => scope.shown.has(from) && scope.shown.has(to)) };
  }, [network, columns, chosen, selected, problem, scope.shown]);
  const variables = useMemo(() => network.declarations.filter(({ kind }) => kind === "variable"), [network]);

  function select(id: number, options: { replace: boolean }) {
    const entryPoint = module.entryPoints.findIndex((candidate) => candidate.function === id);
    if (entryPoint >= 0 && chosen?.entryPoint.function !== id) store.entryPoint.value = entryPoint;
    void store.selectId(id, options);
  }

  const graph = (
    <div ref={graphPane} class="fill">
      {scope.isLarge && <ScopeBar scope={scope} />}
      <LaidOut layout={layout}>
        {({ drawing, subject }) =>
          drawing.nodes.length === 0 ? (
            <Empty icon={NetworkIcon} title="This module has no functions or variables" />
          ) : (
            <Canvas
              label="Dependency graph"
              drawing={drawing}
              marks={marks}
              selected={selected?.id}
              reveal={problem?.path?.at(-1) ?? selected?.id ?? scope.centre ?? chosen?.entryPoint.function}
              subject={subject}
              onSelect={select}
              onExpand={scope.expand}
            />
          )
        }
      </LaidOut>
    </div>
  );
  const vertical = width < narrowestSideBySide;
  const tableShare = vertical ? Math.min(38, 8 + 4 * variables.length) : 42;
  const panes = [
    { name: "graph", share: 100 - tableShare, content: graph },
    {
      name: "table",
      share: tableShare,
      content: <Resources network={network} variables={variables} columns={columns} />,
    },
  ];
  return (
    <>
      <Toolbar>
        <EntryPointPicker orAll />
        <Checkbox label="Types" checked={types} onChange={(on) => choose({ types: on })} />
        <Checkbox label="Constants" checked={constants} onChange={(on) => choose({ constants: on })} />
        <span class="graph-tools">
          <StepButton algorithm={module.entryPoints.length > 0 ? "interface" : "order-globals"} />
          <ExportMenu
            name="dependencies"
            drawing={layout.value?.drawing}
            marks={marks}
            whole={
              scope.centre === undefined
                ? undefined
                : { detail: `All ${formatNumber(scope.total)} declarations, as DOT`, dot }
            }
          />
        </span>
      </Toolbar>
      {problem && <ProblemNote problem={problem} />}
      <div ref={body} class="fill">
        {columns.length > 0 && variables.length > 0 ? <Split panes={panes} vertical={vertical} /> : graph}
      </div>
      {selected?.kind === "variable" && columns.length > 0 && <Why variable={selected} columns={columns} />}
    </>
  );
}

export default function Dependencies() {
  const { entryPoint, selection } = useStore();
  const focus = useModule().entryPoints.length > entryPointsAtOnce ? [entryPoint.value, selection.value?.id] : [0, 0];
  const facts = useQuery(async (module) => {
    const network = await indexNetwork(await module.ask("declarations"));
    return [network, await askColumns(module, network, focus[0], focus[1])] as const;
  }, focus);
  return <Await query={facts}>{([network, columns]) => <Overview network={network} columns={columns} />}</Await>;
}
