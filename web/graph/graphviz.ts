import { wrap } from "comlink";
import { Cancelled } from "../core/core.ts";
import { startWorker } from "../core/start-worker.ts";
import type { Drawing } from "./drawing.ts";
import type { Place } from "./graphviz-worker.ts";
import workerUrl from "./graphviz-worker.ts?worker&url";
import { fromPlain, type Graph, toDot } from "./layered.ts";

/** A worker that has finished, kept so that the next layout need not start Graphviz again. */
let idle: Worker | undefined;
/** Most edits of a module, and a return to a view, leave the graph as it was. */
let last = { dot: "", plain: "" };

async function place(dot: string, signal: AbortSignal): Promise<string> {
  const worker = idle ?? startWorker(workerUrl);
  idle = undefined;
  try {
    const plain = await new Promise<string>((resolve, reject) => {
      signal.onabort = () => reject(new Cancelled());
      worker.onerror = () => reject(new Error("Graphviz could not be loaded."));
      wrap<Place>(worker)(dot).then(resolve, reject);
    });
    keep(worker);
    return plain;
  } catch (error) {
    worker.terminate();
    throw error;
  }
}

function keep(worker: Worker) {
  idle?.terminate();
  idle = worker;
}

/** Lays a graph out in layers. Aborting ends the worker, which is the only way to stop Graphviz. */
export async function layOutInLayers(graph: Graph, signal: AbortSignal): Promise<Drawing> {
  const dot = toDot(graph);
  if (dot !== last.dot) last = { dot, plain: await place(dot, signal) };
  return fromPlain(graph, last.plain);
}
