import { wrap } from "comlink";
import { Cancelled } from "../core/core.ts";
import { startWorker } from "../core/start-worker.ts";
import type { Drawing } from "./drawing.ts";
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
let last = { dot: "", plain: "" };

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
  if (dot !== last.dot) last = { dot, plain: await place(dot, signal) };
  return fromPlain(graph, last.plain);
}
