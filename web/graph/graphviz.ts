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
const keptLayouts = 12;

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

const mostTriedEveryWay = 40;

/** Tightens a small graph, or turns it on its side, if more of it then fits in the room that there is. */
export async function layOutToFit(graph: Graph, room: Size, signal: AbortSignal): Promise<Drawing> {
  const zoomOf = ({ width, height }: Size) => Math.min(1, room.width / width, room.height / height);
  const direction = graph.direction === "right" ? "down" : "right";
  const variants: Partial<Graph>[] = [{ tight: true }, { direction }, { direction, tight: true }];
  let best = await layOutInLayers(graph, signal);
  for (const variant of graph.nodes.length <= mostTriedEveryWay ? variants : []) {
    if (zoomOf(best) === 1) break;
    const other = await layOutInLayers({ ...graph, ...variant }, signal);
    if (zoomOf(other) === 1 || zoomOf(other) > zoomOf(best) * 1.08) best = other;
  }
  return best;
}
