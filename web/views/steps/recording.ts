import type { PlacementRule, TraceRequest, TraceStep, Value } from "spirv-inspector";
import type { RemoteModule } from "../../core/remote-module.ts";
import type { Drawing } from "../../graph/drawing.ts";
import type { Size } from "../../graph/geometry.ts";
import { layOutToFit } from "../../graph/graphviz.ts";
import type { Algorithm } from "../../stepping/state.ts";
import { askFlow } from "../blocks/flow.ts";
import { layOutGraph } from "../blocks/graph-layout.ts";
import { indexNetwork } from "../dependencies/network.ts";
import { pictureOf } from "../dependencies/picture.ts";

export interface Subject {
  algorithm: Algorithm;
  entryPoint?: number;
  functionId?: number;
  /** The value to place or the variable to give phis, if the function has it. */
  selected?: number;
  rule: PlacementRule;
}

export interface Recording {
  request: TraceRequest;
  steps: TraceStep[];
  /** The values or variables that the algorithm could be asked about. */
  values?: Value[];
  labelOf(id: number): string | undefined;
  /** One drawing serves this many steps in a row. */
  stepsPerDrawing: number;
  draw(firstStep: number, room: Size, signal: AbortSignal): Promise<Drawing>;
}

/** A walk over more declarations than this is drawn a stretch at a time. */
const mostDrawnWhole = 60;
const stretch = 40;

async function recordOnDeclarations(module: RemoteModule, request: TraceRequest): Promise<Recording> {
  const [steps, network] = await Promise.all([
    module.ask("trace", request),
    module.ask("declarations").then(indexNetwork),
  ]);
  const touchedBy = (some: TraceStep[]) => some.flatMap(({ node, from }) => (from ? [from, node] : [node]));
  // What an interface walk never reaches is part of the lesson too.
  const bystanders = network.declarations
    .filter(({ kind }) => request.algorithm === "interface" && (kind === "function" || kind === "variable"))
    .map(({ id }) => id);
  const isSmall = steps.length < 50 * mostDrawnWhole && new Set(touchedBy(steps)).size <= mostDrawnWhole;
  const stepsPerDrawing = isSmall ? Infinity : stretch;
  return {
    request,
    steps,
    stepsPerDrawing,
    labelOf: (id) => network.byId.get(id)?.label,
    draw(first, room, signal) {
      const touched = touchedBy(steps.slice(first, first + stepsPerDrawing));
      const ids = new Set(bystanders.length <= mostDrawnWhole ? touched.concat(bystanders) : touched);
      return layOutToFit(pictureOf(network, module, ids), room, signal);
    },
  };
}

async function recordOnBlocks(module: RemoteModule, request: TraceRequest, functionId: number): Promise<Recording> {
  const [steps, flow] = await Promise.all([module.ask("trace", request), askFlow(module, functionId)]);
  return {
    request,
    steps,
    stepsPerDrawing: Infinity,
    labelOf: (id) => flow.byId.get(id)?.label,
    draw: (_first, _room, signal) => layOutGraph(flow, () => false, signal),
  };
}

async function recordPhis(module: RemoteModule, functionId: number, values: Value[], selected?: number) {
  const variables = values.filter(({ placement }) => placement === "variable");
  if (variables.length === 0) return "This function has no variables, so it needs no more phis";
  const variable = variables.find(({ id }) => id === selected)?.id;
  const recording = await recordOnBlocks(module, { algorithm: "phis", function: functionId, variable }, functionId);
  const request = { algorithm: "phis", function: functionId, variable: recording.steps[0]?.variable } as const;
  return { ...recording, request, values: variables };
}

/** The steps of an algorithm on its subject, or why there are none. */
export async function record(module: RemoteModule, subject: Subject): Promise<Recording | string> {
  const { algorithm, entryPoint = 0, functionId, selected, rule } = subject;
  if (algorithm === "order-globals") return recordOnDeclarations(module, { algorithm });
  if (algorithm === "interface") {
    if (module.entryPoints.length === 0) return "This module has no entry points";
    return recordOnDeclarations(module, { algorithm, entryPoint });
  }
  if (functionId === undefined) return "There are no blocks to work on";
  if (algorithm === "order-blocks") return recordOnBlocks(module, { algorithm, function: functionId }, functionId);

  const values = await module.ask("values", functionId, { rule });
  if (algorithm === "phis") return recordPhis(module, functionId, values, selected);
  const value =
    values.find(({ id }) => id === selected) ??
    values.find(({ placement, isPhi }) => placement === "hoisted" && !isPhi) ??
    values.find(({ isPhi }) => isPhi) ??
    values[0];
  if (!value) return "This function has no values";
  const request = { algorithm, function: functionId, value: value.id, rule };
  return { ...(await recordOnBlocks(module, request, functionId)), values };
}
