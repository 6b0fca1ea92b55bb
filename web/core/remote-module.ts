import { proxy } from "comlink";
import type { Change, Decision, DiffOptions, RunRequest, RunResult } from "spirv-inspector";
import { Cancelled, type Connection, type Core, CoreError } from "./core.ts";
import type { Answer, Arguments, Asked, Comparison, Question, Reply, Source } from "./protocol.ts";
import type { Facts } from "./worker.ts";

/** The questions that take long, or have long answers, on a large module, by what the progress bar calls them. Their answers are kept. */
const analyses: Partial<Record<Question, string>> = {
  blocks: "Ordering blocks",
  controlFlow: "Ordering blocks",
  declarations: "Finding dependencies",
  diagnostics: "Checking the module",
  disassemble: "Disassembling",
  explainWgsl: "Translating to WGSL",
  overview: "Measuring the module",
  reach: "Following an entry point",
  reflect: "Finding the interface",
  runInputs: "Preparing to run",
  sources: "Reading the embedded source",
  toWgsl: "Translating to WGSL",
  trace: "Recording the steps",
  uses: "Finding uses",
  values: "Placing values",
};

const keptAnswers = 64;

export interface Step {
  pass: string;
  /** What the pass made. */
  module: RemoteModule;
  decisions: Decision[];
  changes: Change[];
}

export type Ran = Omit<RunResult, "buffers">;

/** A module that lives in the worker. Immutable, like the module itself. */
export class RemoteModule {
  static #lastKey = 0;
  readonly header: Facts["header"];
  /** Set if it was compiled in the page, and not on what passes make of it. */
  readonly glsl: Facts["glsl"];
  readonly skipped: Facts["skipped"];
  readonly truncated: boolean;
  readonly instructionCount: number;
  readonly functions: Facts["functions"];
  readonly entryPoints: Facts["entryPoints"];
  readonly #answers = new Map<string, Promise<unknown>>();
  #batch?: { all: Asked[]; replies: Promise<Reply<unknown>[]> };
  #released = false;

  private constructor(
    private readonly core: Core,
    readonly key: number,
    /** What the module, or the one that passes made it from, was loaded from. */
    readonly source: Source,
    facts: Facts,
    /** Makes the module again, in the worker that follows a cancel. */
    private readonly make: (worker: Connection) => Promise<unknown>,
  ) {
    this.header = facts.header;
    this.glsl = facts.glsl;
    this.skipped = facts.skipped;
    this.truncated = facts.truncated;
    this.instructionCount = facts.instructionCount;
    this.functions = facts.functions;
    this.entryPoints = facts.entryPoints;
  }

  /** The file's name gives the stage of GLSL. */
  static load(core: Core, source: Source, name: string): Promise<RemoteModule> {
    const key = ++RemoteModule.#lastKey;
    const make = async (worker: Connection) => {
      const facts = await worker.receive(worker.service.load(key, source, name));
      worker.loaded.add(key);
      return facts;
    };
    return core.run(
      "Reading the module",
      async (worker) => new RemoteModule(core, key, source, await make(worker), make),
    );
  }

  /** Calls a method of the package's `Module`. Answers may be shared between callers: do not change them. */
  ask<Name extends Question>(question: Name, ...args: Arguments<Name>): Promise<Answer<Name>> {
    const asked = { question, args };
    const activity = analyses[question];
    if (!activity) return this.#askQuickly(asked) as Promise<Answer<Name>>;

    const send = (worker: Connection) => worker.receive(worker.service.ask(this.key, asked));
    const name = JSON.stringify([question, args]);
    const answer = this.#answers.get(name) ?? this.#run(activity, send);
    // A Map keeps the order of insertion, so its first entry is the one unused for longest.
    this.#answers.delete(name);
    this.#answers.set(name, answer);
    const [oldest = name] = this.#answers.keys();
    if (this.#answers.size > keptAnswers) this.#answers.delete(oldest);
    answer.catch(() => this.#answers.delete(name));
    return answer as Promise<Answer<Name>>;
  }

  diff(after: RemoteModule, options: DiffOptions): Promise<Comparison> {
    return this.#run("Comparing", async (worker) => {
      await after.#ensureIn(worker);
      return worker.receive(worker.service.diff(this.key, after.key, options));
    });
  }

  /** Unlike an answer, a result is not kept, since it may be large. */
  run(request: RunRequest, onProgress: (share: number) => void = () => {}): Promise<Ran> {
    return this.#run(request.trace ? "Recording an invocation" : "Running the shader", async (worker) => {
      const {
        trace,
        traced = [],
        ...rest
      } = await worker.receive(worker.service.run(this.key, request, proxy(onProgress)));
      return { ...rest, trace: trace && { ...trace, steps: traced } };
    });
  }

  optimizeSequence(): Promise<string[]> {
    return this.core.optimizeSequence();
  }

  transform(pass: string): Promise<Step> {
    const key = ++RemoteModule.#lastKey;
    const make = async (worker: Connection) => {
      await this.#ensureIn(worker);
      const made = await worker.receive(worker.service.transform(this.key, pass, key));
      worker.loaded.add(key);
      return made;
    };
    return this.#run(`Running ${pass}`, async (worker) => {
      const { facts, decisions, changes } = await make(worker);
      return { pass, decisions, changes, module: new RemoteModule(this.core, key, this.source, facts, make) };
    });
  }

  /** Frees the worker's copy. Questions that are still waiting are cancelled. */
  release(): void {
    this.#released = true;
    const free = async (worker: Connection) => worker.loaded.delete(this.key) && worker.service.release(this.key);
    // If this is cancelled the worker is gone, and the module with it.
    this.core.run("Closing a module", free).catch(() => {});
  }

  /** A screenful of rows asks a hundred small questions. They cross together, and go ahead of waiting analyses. */
  async #askQuickly(asked: Asked): Promise<unknown> {
    if (!this.#batch) {
      const all: Asked[] = [];
      const close = () => {
        if (this.#batch?.all === all) this.#batch = undefined;
      };
      const send = (worker: Connection) => {
        close();
        return worker.service.askAll(this.key, all);
      };
      this.#batch = { all, replies: this.#run("Reading the module", send, true).finally(close) };
    }
    const index = this.#batch.all.push(asked) - 1;
    const reply = (await this.#batch.replies)[index];
    if (reply && "failure" in reply) throw new CoreError(reply.failure);
    return reply?.value;
  }

  async #ensureIn(worker: Connection): Promise<void> {
    if (this.#released) throw new Cancelled();
    if (!worker.loaded.has(this.key)) await this.make(worker);
  }

  #run<Value>(activity: string, work: (worker: Connection) => Promise<Value>, urgent = false): Promise<Value> {
    return this.core.run(activity, (worker) => this.#ensureIn(worker).then(() => work(worker)), urgent);
  }
}
