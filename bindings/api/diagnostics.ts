import type { Handle } from "./handle.ts";
import { checkedOptions, type ValidationOptions } from "./validation-options.ts";

export interface Diagnostic {
  severity: "error" | "warning";
  /** Stable; docs/diagnostics.md lists them. */
  code: string;
  message: string;
  instruction?: number;
  /** The operand at fault, counted over all of the instruction's operands: its result type is 0 and its result 1. */
  operand?: number;
  ids: number[];
  /** The other instructions that are involved. */
  related?: number[];
  /** Where a specification states the rule, such as "SPIR-V 2.11, Structured Control Flow". */
  section?: string;
  /** Vulkan's identifier of the rule, when the target is Vulkan. */
  vuid?: string;
  /** Where the instruction came from, if the module says. */
  source?: { file: string; line: number; column?: number };
  /** Where to draw a control-flow problem. */
  function?: number;
  block?: number;
  edge?: { from: number; to: number };
  /** A chain of dependencies: the cycle, or the calls that need a variable. */
  path?: number[];
  /** The pass that repairs it. */
  fix?: string;
}

export interface DiagnosticMethods {
  /** Every problem found, in module order. With no options, the rules are those that plain `spirv-val` applies. */
  diagnostics(options?: ValidationOptions): Diagnostic[];
}

export function diagnosticMethods(handle: Handle): DiagnosticMethods {
  return {
    diagnostics: (options) => handle.call((core, module) => core.diagnostics(module, checkedOptions(options ?? {}))),
  };
}
