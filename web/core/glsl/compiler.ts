// Compiles GLSL in the worker. The compiler's WebAssembly is fetched when the first source needs it.
import { type Glslang, startGlslang } from "@webgpu/glslang/dist/web-devel/glslang.js";
import type { Stage } from "../../../bindings/shader-stage.ts";
import { completeDebugInfo } from "./debug-info.ts";
import { errorsIn, type GlslError } from "./log.ts";
import { pageStages } from "./stages.ts";

/** That of Vulkan 1.1: the first with subgroup operations and the StorageBuffer class. */
const spirvVersion = "1.3";
/** The compiler copies the text to its stack, which cannot grow. */
const longestSource = 500_000;

export type Compiled = { binary: Uint32Array } | { errors: GlslError[] };

const refusal = (message: string): Compiled => ({ errors: [{ message }] });

export function createCompiler(wasmUrl: string) {
  let started: Promise<Glslang> | undefined;
  const log: string[] = [];

  async function start(): Promise<Glslang> {
    const response = await fetch(wasmUrl);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const wasmBinary = await response.arrayBuffer();
    const print = (line: string) => void log.push(line);
    return new Promise((resolve, reject) =>
      startGlslang({
        wasmBinary,
        print,
        printErr: print,
        onAbort: reject,
        // The instance has a `then` that gives itself, so a promise of it would never settle.
        onRuntimeInitialized() {
          resolve({ compileGLSL: this.compileGLSL });
        },
      }),
    );
  }

  return async (name: string, text: string, stage: Stage): Promise<Compiled> => {
    const known = pageStages.find(({ value }) => value === stage);
    const instead = "The command spirv-inspector FILE uses a compiler of your own.";
    if (!known) return refusal(`The page compiles only vertex, fragment and compute shaders. ${instead}`);
    if (text.length > longestSource) return refusal(`The page compiles up to 500,000 characters. ${instead}`);
    started ??= start();
    try {
      const glslang = await started;
      log.length = 0;
      const binary = glslang.compileGLSL(text, known.label.toLowerCase(), true, spirvVersion);
      return { binary: completeDebugInfo(binary, name, text) };
    } catch (error) {
      const errors = errorsIn(log.splice(0), text);
      if (errors.length > 0) return { errors };
      // It never arrived, or it broke, and then its heap cannot be trusted.
      started = undefined;
      return refusal(`The compiler could not run: ${error instanceof Error ? error.message : error}.`);
    }
  };
}
