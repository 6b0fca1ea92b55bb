// Where Khronos has changed the grammar since the pinned SPIRV-Headers. These keep the text in step with
// SPIRV-Tools 2026.4, and can go when the pin moves past them.
import type { Grammar } from "./source.ts";

const newNames: Record<string, string> = {
  CooperativeMatrixPerElementOperationsNV: "CooperativeMatrixPerElementOperationsEXT",
  CooperativeMatrixReductionsNV: "CooperativeMatrixReductionsEXT",
  OpControlBarrierArriveINTEL: "OpControlBarrierArriveEXT",
  OpControlBarrierWaitINTEL: "OpControlBarrierWaitEXT",
  OpCooperativeMatrixConvertNV: "OpCooperativeMatrixConvertUseEXT",
  OpCooperativeMatrixPerElementOpNV: "OpCooperativeMatrixPerElementOpEXT",
  OpCooperativeMatrixReduceNV: "OpCooperativeMatrixReduceEXT",
  RayTracingOpacityMicromapEXT: "RayTracingOpacityMicromapKHR",
  SplitBarrierINTEL: "SplitBarrierEXT",
};

/** These have no result. Each is given with the operands that stand where the older grammar has its type and id. */
const inPlaceOfResult: Record<string, string[]> = {
  OpCompositeConstructContinuedINTEL: [],
  OpReadPipeBlockingALTERA: ["Pipe", "Pointer"],
  OpWritePipeBlockingALTERA: ["Pipe", "Pointer"],
};

/** Gives the current name, and keeps an old one as an alias. */
function rename(item: { aliases?: string[] }, name: string): string {
  const current = newNames[name];
  if (current) item.aliases = [...(item.aliases ?? []), name];
  return current ?? name;
}

export function corrected(original: Grammar): Grammar {
  const grammar = structuredClone(original);
  for (const instruction of grammar.instructions) {
    const leading = inPlaceOfResult[instruction.opname]?.map((name) => ({ kind: "IdRef", name }));
    if (leading) instruction.operands?.splice(0, 2, ...leading);
    instruction.opname = rename(instruction, instruction.opname);
  }
  for (const enumerant of grammar.kinds.flatMap((kind) => kind.enumerants ?? [])) {
    enumerant.enumerant = rename(enumerant, enumerant.enumerant);
  }
  return grammar;
}
