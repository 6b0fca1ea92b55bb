import { type DeclarationMethods, declarationMethods } from "./declarations.ts";
import { type DiagnosticMethods, diagnosticMethods } from "./diagnostics.ts";
import { compareModules, type Diff, type DiffOptions } from "./diff.ts";
import { type FunctionMethods, functionMethods } from "./functions.ts";
import type { Handle } from "./handle.ts";
import { type InputMethods, inputMethods, type SkippedText } from "./input.ts";
import { type InspectMethods, inspectMethods } from "./inspect.ts";
import { type ReflectMethods, reflectMethods } from "./reflect.ts";
import { type RunMethods, runMethods } from "./run.ts";
import { type TextMethods, textMethods } from "./text.ts";
import { type TraceMethods, traceMethods } from "./trace.ts";
import { runPasses, type TransformStep } from "./transform.ts";
import { type WgslMethods, wgslMethods } from "./wgsl.ts";

export interface Header {
  /** Such as `1.3`. */
  version: string;
  /** The tool and its version, as `spirv-dis` prints them. */
  generator: string;
  bound: number;
}

export interface TransformMethods {
  /**
   * Runs the passes in order; `optimize` stands for a sequence of them, each with a step of its own.
   * This module is untouched; the caller disposes of the new one. Throws `SpirvError` if a
   * pass cannot finish.
   */
  transform(passes: string[]): { module: Module; steps: TransformStep[] };
}

/** An immutable SPIR-V module, valid or not. */
export interface Module
  extends TextMethods,
    InputMethods,
    InspectMethods,
    DeclarationMethods,
    FunctionMethods,
    DiagnosticMethods,
    ReflectMethods,
    RunMethods,
    TraceMethods,
    TransformMethods,
    WgslMethods {
  readonly header: Header;
  readonly instructionCount: number;
  /** Whether the last instruction runs past the end of the file. */
  readonly truncated: boolean;
  /** What `load` found around the module in a text, and left out. */
  readonly skipped: SkippedText[];
  /** What turns this module into `after`. Renumbering alone gives no changes. */
  diff(after: Module, options?: DiffOptions): Diff;
  /** The bytes, in the byte order in which they were read. */
  toBinary(): Uint8Array<ArrayBuffer>;
  /** Frees the module's memory. Its methods then throw. */
  dispose(): void;
  [Symbol.dispose](): void;
}

// Where the language has no `Symbol.dispose`, compilers that lower `using` look for this one.
const disposeKey: typeof Symbol.dispose = Symbol.dispose ?? Symbol.for("Symbol.dispose");

const handles = new WeakMap<Module, Handle>();

export function createModule(handle: Handle, skipped: SkippedText[] = []): Module {
  const { header, instructionCount, truncated } = handle.json<Module>((core, module) => core.summary(module));
  const dispose = () => handle.dispose();
  // V8 gives a literal that starts with a spread a new shape each time, which costs more than reading a small module.
  const created: Module = {
    header,
    instructionCount,
    truncated,
    skipped,
    ...textMethods(handle),
    ...inputMethods(handle),
    ...inspectMethods(handle),
    ...declarationMethods(handle),
    ...functionMethods(handle),
    ...diagnosticMethods(handle),
    ...reflectMethods(handle),
    ...runMethods(handle),
    ...traceMethods(handle),
    ...wgslMethods(handle),
    transform(names) {
      const { output, steps } = runPasses(handle, names);
      return { module: createModule(output), steps };
    },
    diff: (after, options) => compareModules(handle, handles.get(after), options),
    toBinary: () =>
      handle.words(
        (core, module) => core.toBinary(module),
        (words) => new Uint8Array(words.slice().buffer),
      ),
    dispose,
    [disposeKey as typeof Symbol.dispose]: dispose,
  };
  handles.set(created, handle);
  return created;
}
