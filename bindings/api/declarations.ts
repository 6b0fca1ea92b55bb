import { wholeNumber } from "./arguments.ts";
import type { Handle } from "./handle.ts";

/** Where a global variable lives. */
export interface VariableSlot {
  storageClass: string;
  set?: number;
  binding?: number;
  location?: number;
  builtIn?: string;
  /** For a variable without a name, that of its block. */
  blockName?: string;
}

/** Only a variable has the fields of a slot. */
export interface Declaration extends Partial<VariableSlot> {
  id: number;
  kind: "function" | "variable" | "constant" | "type" | "other";
  /** From `OpName`. */
  name?: string;
  /** What the listing calls it, without the `%`. */
  label: string;
  instruction: number;
  /** The declarations that this one names directly. */
  dependencies: number[];
}

export interface EntryPoint {
  name: string;
  model: string;
  function: number;
  /** The index of its `OpEntryPoint`. */
  instruction: number;
  /** The interface list as written. */
  declared: number[];
  /** What the module's version requires in that list. */
  required: number[];
  missing: number[];
  unused: number[];
}

/** What one function does to a variable. The three lists are of instructions, in module order. */
export interface Accesses {
  /**
   * Calls from the entry point's function to this one, both included: a shortest chain, or the one along which the
   * variable is handed down as an argument. A long one is cut as `Resource.path` is.
   */
  path: number[];
  reads: number[];
  /** An atomic update is both here and in `reads`. */
  writes: number[];
  /** These put it where it cannot be followed, as a call of an import does. It then counts as read and written. */
  escapes: number[];
}

/** A global variable, as one entry point uses it. */
export interface Resource extends VariableSlot {
  id: number;
  label: string;
  read: boolean;
  written: boolean;
  /**
   * A shortest chain of dependencies from the entry point's function to the variable, both included.
   * A chain of more than 64 keeps its first and last 32.
   */
  path: number[];
  /** Likewise, to a function that writes it and then to the variable. */
  writePath?: number[];
  /** Every instruction that reads or writes it, the nearest function first. Asking for a size does neither. */
  accesses: Accesses[];
}

export interface Reach {
  /** The entry point's own function comes first. */
  functions: number[];
  resources: Resource[];
  /** False if the module has instructions that the grammar does not know, which may hide dependencies. */
  complete: boolean;
  /** False if following the variables took millions of steps. Those left count as read and written. */
  accessesComplete: boolean;
}

export interface DeclarationMethods {
  /** Functions, global variables, constants and types, in module order. */
  declarations(): Declaration[];
  entryPoints(): EntryPoint[];
  /** What an entry point reaches. The argument is its index in `entryPoints()`. */
  reach(entryPoint: number): Reach;
}

export function declarationMethods(handle: Handle): DeclarationMethods {
  return {
    declarations: () => handle.call((core, module) => core.declarations(module)),
    entryPoints: () => handle.json((core, module) => core.entryPoints(module)),
    reach: (entryPoint) => handle.json((core, module) => core.reach(module, wholeNumber(entryPoint, "entry point"))),
  };
}
