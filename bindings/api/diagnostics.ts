import type { Handle } from "./handle.ts";

export interface Diagnostic {
  severity: "error" | "warning";
  /** Stable; docs/diagnostics.md lists them. */
  code: string;
  message: string;
  instruction?: number;
  ids: number[];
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
  /** Every problem found, in module order. */
  diagnostics(): Diagnostic[];
}

export function diagnosticMethods(handle: Handle): DiagnosticMethods {
  return { diagnostics: () => handle.call((core, module) => core.diagnostics(module)) };
}
