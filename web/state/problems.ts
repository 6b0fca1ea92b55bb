import { useMemo } from "preact/hooks";
import type { Diagnostic } from "spirv-inspector";
import { useQuery } from "./query.ts";

export const useProblems = () => useQuery((module) => module.ask("diagnostics"));

/** The problems of each instruction that has any. */
export function useProblemsByInstruction(): Map<number | undefined, Diagnostic[]> {
  const { value } = useProblems();
  return useMemo(() => {
    const groups = new Map<number | undefined, Diagnostic[]>();
    for (const problem of value ?? []) {
      const group = groups.get(problem.instruction) ?? [];
      group.push(problem);
      groups.set(problem.instruction, group);
    }
    return groups;
  }, [value]);
}

export const worstOf = (problems: Diagnostic[]) =>
  problems.some(({ severity }) => severity === "error") ? "error" : "warning";
