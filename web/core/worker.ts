import { expose } from "comlink";
import {
  type DiffOptions,
  init,
  type Module,
  optimizeSequence,
  passes,
  type RunRequest,
  SpirvError,
  targetEnvironments,
  validationOptions,
  vocabulary,
} from "spirv-inspector";
import { createCompiler } from "./glsl/compiler.ts";
import { type Glsl, openSource } from "./glsl/opening.ts";
import { cutPieces, type Piece } from "./pieces.ts";
import type { Asked, Failure, Reply, Source } from "./protocol.ts";

const modules = new Map<number, Module>();
let pieces: Piece[] = [];
let compile: ReturnType<typeof createCompiler>;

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
function keep(key: number, module: Module, glsl?: Glsl) {
  modules.set(key, module);
  return {
    glsl,
    header: module.header,
    skipped: module.skipped,
    truncated: module.truncated,
    instructionCount: module.instructionCount,
    functions: module.functions(),
    entryPoints: module.entryPoints(),
  };
}

const service = {
  init(wasm: string, glslangWasm: string) {
    compile = createCompiler(glslangWasm);
    return reply(() => init(wasm));
  },
  passes: () => reply(passes),
  optimizeSequence: () => reply(optimizeSequence),
  vocabulary: () => reply(vocabulary),
  validationChoices: () =>
    reply(() => ({ targets: targetEnvironments, switches: validationOptions.filter(({ kind }) => kind === "switch") })),
  load: (key: number, source: Source, name: string) =>
    reply(async () => {
      const { module, glsl } = await openSource(compile, name, source);
      return keep(key, module, glsl);
    }),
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
  /** A trace's steps become a field of their own, so that they cross in pieces. Its outputs are not wanted. */
  run: (key: number, request: RunRequest, onProgress: (share: number) => void) =>
    reply(() => {
      const { buffers: _, outputs, trace, ...rest } = moduleAt(key).run({ ...request, onProgress });
      return { ...rest, outputs: trace ? [] : outputs, trace: trace && { ...trace, steps: [] }, traced: trace?.steps };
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
  diff: (key: number, afterKey: number, options: DiffOptions) =>
    reply(() => {
      const { changes, ...comparison } = moduleAt(key).diff(moduleAt(afterKey), options);
      return comparison;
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
