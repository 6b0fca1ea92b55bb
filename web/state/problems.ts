/// <reference lib="es2024.collection" />
import { useMemo } from "preact/hooks";
import type { Diagnostic } from "spirv-inspector";
import { useQuery } from "./query.ts";
import { problemsOf, rulesSetting } from "./rules.ts";
import { useDeclared, useStore } from "./store.ts";

export function useProblems() {
  const { core } = useStore();
  const [rules] = useDeclared(rulesSetting);
  return useQuery((module) => problemsOf(core, module, rules), [rules]);
}

/** The problems of each instruction that has any. */
export function useProblemsByInstruction(): Map<number | undefined, Diagnostic[]> {
  const { value } = useProblems();
  return useMemo(() => Map.groupBy(value ?? [], ({ instruction }) => instruction), [value]);
}

export const worstOf = (problems: Diagnostic[]) =>
  problems.some(({ severity }) => severity === "error") ? "error" : "warning";
