import { type DeclarationMethods, declarationMethods } from "./declarations.ts";
import { type DiagnosticMethods, diagnosticMethods } from "./diagnostics.ts";
import { type FunctionMethods, functionMethods } from "./functions.ts";
import type { Handle } from "./handle.ts";
import { type InputMethods, inputMethods } from "./input.ts";
import { type InspectMethods, inspectMethods } from "./inspect.ts";
import { type TextMethods, textMethods } from "./text.ts";
import { type TraceMethods, traceMethods } from "./trace.ts";
import { type TransformMethods, transformMethods } from "./transform.ts";
import { type WgslMethods, wgslMethods } from "./wgsl.ts";

export interface Header {
  /** Such as `1.3`. */
  version: string;
  /** The tool and its version, as `spirv-dis` prints them. */
  generator: string;
  bound: number;
}

/** An immutable SPIR-V module, valid or not. */
export interface Module
  extends TextMethods,
    InputMethods,
    InspectMethods,
    DeclarationMethods,
    FunctionMethods,
    DiagnosticMethods,
    TraceMethods,
    TransformMethods,
    WgslMethods {
  readonly header: Header;
  readonly instructionCount: number;
  /** The bytes, in the byte order in which they were read. */
  toBinary(): Uint8Array<ArrayBuffer>;
  /** Frees the module's memory. Its methods then throw. */
  dispose(): void;
  [Symbol.dispose](): void;
}

// Where the language has no `Symbol.dispose`, compilers that lower `using` look for this one.
const disposeKey: typeof Symbol.dispose = Symbol.dispose ?? Symbol.for("Symbol.dispose");

export function createModule(handle: Handle): Module {
  const { header, instructionCount } = handle.json<Module>((core, module) => core.summary(module));
  const dispose = () => handle.dispose();
  // V8 gives a literal that starts with a spread a new shape each time, which costs more than reading a small module.
  return {
    header,
    instructionCount,
    ...textMethods(handle),
    ...inputMethods(handle),
    ...inspectMethods(handle),
    ...declarationMethods(handle),
    ...functionMethods(handle),
    ...diagnosticMethods(handle),
    ...traceMethods(handle),
    ...transformMethods(handle),
    ...wgslMethods(handle),
    toBinary: () =>
      handle.words(
        (core, module) => core.toBinary(module),
        (words) => new Uint8Array(words.slice().buffer),
      ),
    dispose,
    [disposeKey as typeof Symbol.dispose]: dispose,
  };
}
