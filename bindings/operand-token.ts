// The command and the page both mark the operand that a diagnostic blames.
import type { ListingLine } from "spirv-inspector";

/** Which of a line's tokens is an operand, counted as `Diagnostic.operand` counts, or -1. */
export function operandToken(tokens: ListingLine["tokens"], operand: number | undefined, hasType: boolean): number {
  if (operand === undefined) return -1;
  const hasResult = tokens[0]?.kind === "result";
  const resultAt = hasType ? 1 : 0;
  if (hasResult && operand === resultAt) return 0;
  // The line writes the result first, and a space before each of the others.
  const position = hasResult && operand > resultAt ? operand - 1 : operand;
  return (hasResult ? 4 : 2) + 2 * position;
}
