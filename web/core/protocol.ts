import type { Diff, Module } from "spirv-inspector";

/** What the page keeps of a module, to load it again after a cancel, to save it and to share it. */
export type Source = Uint8Array<ArrayBuffer> | string;

/** Stands in for a text that has never loaded: GLSL with errors, or a draft that has outlived its source. */
export const blankSource = "OpCapability Shader\nOpCapability Linkage\nOpMemoryModel Logical GLSL450\n";

type Methods = {
  [Name in keyof Module as Module[Name] extends CallableFunction ? Extract<Name, string> : never]: Module[Name];
};

/** The methods of `Module` that return plain data. */
export type Question = Exclude<keyof Methods, "dispose" | "transform" | "diff" | "run">;
export type Arguments<Name extends Question> = Parameters<Methods[Name]>;
export type Answer<Name extends Question> = ReturnType<Methods[Name]>;

/** The page draws from `runs`, so `changes`, an object for each instruction, stays in the worker. */
export type Comparison = Omit<Diff, "changes">;

export interface Asked {
  question: Question;
  args: unknown[];
}

/** An error as plain data, since a thrown one loses its fields between threads. */
export interface Failure {
  message: string;
  /** Absent when the core did not refuse but broke, as when it runs out of memory. */
  code?: string;
  line?: number;
  column?: number;
}

export type Reply<Value> = { value: Value; pieces: number } | { failure: Failure };
