import type { Diagnostic } from "spirv-inspector";
import { Sentence } from "../ui/links.tsx";
import { SeverityIcon } from "../ui/severity.tsx";
import { toneOf } from "./marks.ts";

/** Says what the marks on a graph mean. */
export function ProblemNote({ problem }: { problem: Diagnostic }) {
  return (
    <p class={`callout graph-note tone-${toneOf(problem)}`}>
      <SeverityIcon severity={problem.severity} />
      <Sentence text={problem.message} />
    </p>
  );
}
