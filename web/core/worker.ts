import { expose } from "comlink";
import { init, load, type Module, passes, SpirvError, vocabulary } from "spirv-inspector";
import { cutPieces, type Piece } from "./pieces.ts";
import type { Asked, Failure, Reply, Source } from "./protocol.ts";

const modules = new Map<number, Module>();
let pieces: Piece[] = [];

function failureOf(error: unknown): Failure {
  if (!(error instanceof SpirvError)) return { message: String(error) };
  return { message: error.message, code: error.code, line: error.line, column: error.column };
}

async function reply<Value>(compute: () => Value | Promise<Value>): Promise<Reply<Value>> {
  try {
    const value = await compute();
    pieces = cutPieces(value);
    return { value, pieces: pieces.length };
  } catch (error) {
    return { failure: failureOf(error) };
  }
}

function moduleAt(key: number): Module {
  const module = modules.get(key);
  if (!module) throw new Error("The module is no longer open.");
  return module;
}

const answer = (key: number, { question, args }: Asked): unknown =>
  Reflect.apply(moduleAt(key)[question], moduleAt(key), args);

/** Keeps a module, and returns the facts that every pane needs before it can draw. */
function keep(key: number, module: Module) {
  modules.set(key, module);
  return {
    header: module.header,
    instructionCount: module.instructionCount,
    functions: module.functions(),
    entryPoints: module.entryPoints(),
  };
}

const service = {
  init: (wasm: string) => reply(() => init(wasm)),
  passes: () => reply(passes),
  vocabulary: () => reply(vocabulary),
  load: (key: number, source: Source) => reply(async () => keep(key, await load(source))),
  ask: (key: number, asked: Asked) => reply(() => answer(key, asked)),
  /** For small answers: each succeeds or fails by itself. */
  askAll: (key: number, all: Asked[]) =>
    all.map((asked): Reply<unknown> => {
      try {
        return { value: answer(key, asked), pieces: 0 };
      } catch (error) {
        return { failure: failureOf(error) };
      }
    }),
  transform: (key: number, pass: string, resultKey: number) =>
    reply(() => {
      const { module, steps } = moduleAt(key).transform([pass]);
      return {
        facts: keep(resultKey, module),

        decisions: steps.flatMap((step) => step.decisions),
        changes: steps.flatMap((step) => step.changes),
      };
    }),
  release(key: number) {
    modules.get(key)?.dispose();
    modules.delete(key);
  },
  nextPiece: () => pieces.shift(),
};

export type Service = typeof service;
export type Facts = ReturnType<typeof keep>;

expose(service);
