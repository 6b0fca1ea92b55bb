import { signal } from "@preact/signals";
import glslangUrl from "@webgpu/glslang/dist/web-devel/glslang.wasm?url";
import { type Remote, wrap } from "comlink";
import wasmUrl from "spirv-inspector/spirv-inspector.wasm?url";
import { appendPiece } from "./pieces.ts";
import type { Failure, Reply } from "./protocol.ts";
import { startWorker } from "./start-worker.ts";
import type { Service } from "./worker.ts";
import workerUrl from "./worker.ts?worker&url";

export class CoreError extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}

export class Cancelled extends Error {
  constructor() {
    super("Cancelled.");
  }
}

/** One life of the worker. */
export class Connection {
  readonly #worker = startWorker(workerUrl);
  readonly service: Remote<Service> = wrap(this.#worker);
  /** The keys of the modules that this worker holds. */
  readonly loaded = new Set<number>();
  readonly ready = new Promise<void>((resolve, reject) => {
    this.#worker.onerror = () => reject(new CoreError({ message: "The inspector's worker could not start." }));
    const absolute = (url: string) => new URL(url, import.meta.url).href;
    this.receive(this.service.init(absolute(wasmUrl), absolute(glslangUrl))).then(resolve, reject);
  });

  async receive<Value>(pending: Promise<Reply<Value>>): Promise<Value> {
    const reply = await pending;
    if ("failure" in reply) throw new CoreError(reply.failure);
    for (let left = reply.pieces; left > 0; left--) {
      const piece = await this.service.nextPiece();
      if (piece) appendPiece(reply.value, piece);
    }
    return reply.value;
  }

  close(): void {
    this.#worker.terminate();
  }
}

/** In milliseconds. */
const quietTime = 30;

interface Job {
  activity: string;
  start(connection: Connection): Promise<void>;
  fail(error: unknown): void;
}

/** Runs jobs in the worker one at a time, so that the long one can be named and cancelled while the rest wait. */
export class Core {
  /** What the worker is doing now. */
  readonly running = signal<{ activity: string }>();
  #connection?: Connection;
  #current?: Job;
  #jobCount = 0;
  readonly #urgent: Job[] = [];
  readonly #waiting: Job[] = [];

  run<Value>(activity: string, work: (connection: Connection) => Promise<Value>, urgent = false): Promise<Value> {
    return new Promise((resolve, fail) => {
      const start = (connection: Connection) => connection.ready.then(() => work(connection)).then(resolve);
      (urgent ? this.#urgent : this.#waiting).push({ activity, start, fail });
      // Not at once, so that of the jobs that one render asks for, the urgent go first.
      queueMicrotask(() => this.#current ?? this.#next());
    });
  }

  passes() {
    return this.run("Listing the passes", (worker) => worker.receive(worker.service.passes()));
  }

  optimizeSequence() {
    return this.run("Listing the passes", (worker) => worker.receive(worker.service.optimizeSequence()));
  }

  vocabulary() {
    return this.run("Reading the grammar", (worker) => worker.receive(worker.service.vocabulary()));
  }

  validationChoices() {
    return this.run("Listing the rules", (worker) => worker.receive(worker.service.validationChoices()), true);
  }

  /** Resolves once the worker has been free for a moment, which is long enough for a render to ask for what it needs. */
  async quiet(): Promise<void> {
    for (let seen = -1; seen !== this.#jobCount || this.#current; ) {
      seen = this.#jobCount;
      await new Promise((resolve) => setTimeout(resolve, quietTime));
    }
  }

  /** Starts the worker ahead of its first job, which reports a failure to start. */
  warmUp(): void {
    this.#connection ??= new Connection();
    this.#connection.ready.catch(() => {});
  }

  /** WebAssembly cannot be interrupted, so this ends the worker. The next job starts another. */
  cancel(): void {
    this.#current?.fail(new Cancelled());
    this.#disconnect();
    void this.#next();
  }

  /** Frees the worker until it is needed again. */
  close(): void {
    for (const job of [...this.#urgent.splice(0), ...this.#waiting.splice(0)]) job.fail(new Cancelled());
    this.cancel();
  }

  #disconnect(): void {
    this.#connection?.close();
    this.#connection = undefined;
  }

  async #next(): Promise<void> {
    const job = this.#urgent.shift() ?? this.#waiting.shift();
    this.#current = job;
    this.running.value = job;
    if (!job) return;
    this.#jobCount++;
    this.#connection ??= new Connection();
    try {
      await job.start(this.#connection);
    } catch (error) {
      job.fail(error);
      // After a trap the heap cannot be trusted.
      if (error instanceof CoreError && error.failure.code === undefined) this.#disconnect();
    }
    if (this.#current === job) void this.#next();
  }
}
