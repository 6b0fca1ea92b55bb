/// <reference lib="es2024.collection" />
import { useMemo } from "preact/hooks";
import type { Diagnostic } from "spirv-inspector";
import { useQuery } from "./query.ts";

export const useProblems = () => useQuery((module) => module.ask("diagnostics"));

/** The problems of each instruction that has any. */
export function useProblemsByInstruction(): Map<number | undefined, Diagnostic[]> {
  const { value } = useProblems();
  return useMemo(() => Map.groupBy(value ?? [], ({ instruction }) => instruction), [value]);
}

export const worstOf = (problems: Diagnostic[]) =>
  problems.some(({ severity }) => severity === "error") ? "error" : "warning";
