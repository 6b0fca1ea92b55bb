import { choice, wholeNumber } from "./arguments.ts";
import type { Handle } from "./handle.ts";

export interface FunctionSummary {
  id: number;
  /** From `OpName`. */
  name?: string;
  label: string;
  blockCount: number;
  /** The index of its `OpFunction`, and how many instructions it has from there. */
  instruction: number;
  instructionCount: number;
}

export interface Construct {
  kind: "function" | "if" | "switch" | "loop" | "continue";
  /** Its first block. */
  begin: number;
  /** The first block after it; 0 for the function. */
  end: number;
  depth: number;
}

export type EdgeKind =
  "back" | "switchBreak" | "loopBreak" | "loopContinue" | "ifBreak" | "caseFallThrough" | "forward";

export interface ControlFlow {
  /** Reverse structured post-order. */
  blockOrder: number[];
  constructs: Construct[];
  edges: { from: number; to: number; kind: EdgeKind }[];
}

export interface Block {
  id: number;
  label: string;
  /** The index of its `OpLabel`, and how many instructions it has from there. */
  instruction: number;
  instructionCount: number;
  /** Its index in `blockOrder`. Absent if it is unreachable and no header names it. */
  position?: number;
  /** The index in `constructs` of the deepest one that holds it. */
  construct?: number;
  /** Whether branches lead to it from the entry block. */
  reachable: boolean;
  /** Its immediate dominator. */
  dominator?: number;
  merge?: number;
  continueTarget?: number;
  /** The opcode that ends it, if any does. */
  terminator?: string;
  /** The blocks that it branches to, each with when: `true`, `false`, `default`, case values, or nothing. */
  targets: { block: number; when: string }[];
}

export type PlacementRule = "minimal" | "tint";

export type Placement = "variable" | "unused" | "rebuilt" | "hoisted" | "inline" | "let";

export interface Value {
  id: number;
  label: string;
  instruction: number;
  block: number;
  uses: number;
  /** The blocks in which the rule counts it as used, in block order. */
  useBlocks: number[];
  isPhi: boolean;
  /** What a phi takes from each of its parents. */
  incoming?: { value: number; parent: number }[];
  placement: Placement;
  /** The block at whose start a hoisted value's variable is declared. */
  hoistTo?: number;
  reason: string;
}

export interface FunctionMethods {
  functions(): FunctionSummary[];
  controlFlow(functionId: number): ControlFlow;
  /** Every block in file order, unreachable ones too. */
  blocks(functionId: number): Block[];
  /** The values of the blocks in `blockOrder`, in that order. */
  values(functionId: number, options?: { rule?: PlacementRule }): Value[];
}

// In the order of the core's enumerations.
const constructKinds = ["function", "if", "switch", "loop", "continue"] as const;
const edgeKinds = [
  "back",
  "switchBreak",
  "loopBreak",
  "loopContinue",
  "ifBreak",
  "caseFallThrough",
  "forward",
] as const;

export const ruleIndex = (rule: PlacementRule = "minimal") => choice(rule, ["minimal", "tint"], "rule");

/** The words are three lists, each after its length. */
function readControlFlow(words: Uint32Array): ControlFlow {
  let at = 0;
  const next = () => words[at++] as number;
  const flow: ControlFlow = { blockOrder: [], constructs: [], edges: [] };
  for (let left = next(); left > 0; left--) flow.blockOrder.push(next());
  for (let left = next(); left > 0; left--) {
    const kind = constructKinds[next()] as Construct["kind"];
    flow.constructs.push({ kind, begin: next(), end: next(), depth: next() });
  }
  for (let left = next(); left > 0; left--) {
    flow.edges.push({ from: next(), to: next(), kind: edgeKinds[next()] as EdgeKind });
  }
  return flow;
}

export function functionMethods(handle: Handle): FunctionMethods {
  const checked = (id: number) => wholeNumber(id, "function id");
  return {
    functions: () => handle.json((core, module) => core.functions(module)),
    controlFlow: (id) => handle.words((core, module) => core.controlFlow(module, checked(id)), readControlFlow),
    blocks: (id) => handle.call((core, module) => core.blocks(module, checked(id))),
    values: (id, options) => handle.call((core, module) => core.values(module, checked(id), ruleIndex(options?.rule))),
  };
}
