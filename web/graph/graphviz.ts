import { wrap } from "comlink";
import { Cancelled } from "../core/core.ts";
import { startWorker } from "../core/start-worker.ts";
import type { Drawing } from "./drawing.ts";
import type { Size } from "./geometry.ts";
import type { Place } from "./graphviz-worker.ts";
import workerUrl from "./graphviz-worker.ts?worker&url";
import { fromPlain, type Graph, toDot } from "./layered.ts";

/** The two are kept together: once its proxy is collected, a worker stops listening. */
function start() {
  const worker = startWorker(workerUrl);
  return { worker, place: wrap<Place>(worker) };
}

/** One that has finished, kept so that the next layout need not start Graphviz again. */
let idle: ReturnType<typeof start> | undefined;
/** Most edits of a module, and a return to a view, leave the graph as it was. */
const recent = new Map<string, string>();
const keptLayouts = 4;

function keep(graphviz: typeof idle) {
  idle?.worker.terminate();
  idle = graphviz;
}

async function place(dot: string, signal: AbortSignal): Promise<string> {
  if (signal.aborted) throw new Cancelled();
  const graphviz = idle ?? start();
  idle = undefined;
  try {
    const plain = await new Promise<string>((resolve, reject) => {
      signal.onabort = () => reject(new Cancelled());
      graphviz.worker.onerror = () => reject(new Error("Graphviz could not be loaded."));
      graphviz.place(dot).then(resolve, reject);
    });
    keep(graphviz);
    return plain;
  } catch (error) {
    graphviz.worker.terminate();
    throw error;
  }
}

/** Lays a graph out in layers. Aborting ends the worker, which is the only way to stop Graphviz. */
export async function layOutInLayers(graph: Graph, signal: AbortSignal): Promise<Drawing> {
  const dot = toDot(graph);
  const plain = recent.get(dot) ?? (await place(dot, signal));
  recent.delete(dot);
  recent.set(dot, plain);
  for (const old of [...recent.keys()].slice(0, -keptLayouts)) recent.delete(old);
  return fromPlain(graph, plain);
}

const mostTriedBothWays = 40;

/** Turns a small graph on its side if it can then be drawn clearly larger in the room that there is. */
export async function layOutToFit(graph: Graph, room: Size, signal: AbortSignal): Promise<Drawing> {
  const zoomOf = ({ width, height }: Size) => Math.min(1, room.width / width, room.height / height);
  const gain = 1.2;
  const first = await layOutInLayers(graph, signal);
  if (graph.nodes.length > mostTriedBothWays || zoomOf(first) * gain > 1) return first;
  const turned = await layOutInLayers({ ...graph, direction: graph.direction === "right" ? "down" : "right" }, signal);
  return zoomOf(turned) > zoomOf(first) * gain ? turned : first;
}
