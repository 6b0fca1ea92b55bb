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

/** For marking lines and blocks. Undefined while checking, since the last answer counts another module's instructions. */
export function useCurrentProblems(): Diagnostic[] | undefined {
  const { value, pending } = useProblems();
  return pending ? undefined : value;
}

/** The problems of each instruction that has any. */
export function useProblemsByInstruction(): Map<number | undefined, Diagnostic[]> {
  const problems = useCurrentProblems();
  return useMemo(() => Map.groupBy(problems ?? [], ({ instruction }) => instruction), [problems]);
}

export const worstOf = (problems: Diagnostic[]) =>
  problems.some(({ severity }) => severity === "error") ? "error" : "warning";
