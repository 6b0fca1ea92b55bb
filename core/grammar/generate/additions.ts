// The extensions that Khronos has registered since the pinned SPIRV-Headers, and that SPIRV-Tools 2026.4 knows. Each
// can go when the pin moves past it.
import type { Enumerant, Grammar, Instruction, Operand } from "./source.ts";

const microscaling = "SPV_EXT_ocp_microscaling_types";
const matrixMaintenance = "SPV_EXT_cooperative_matrix_maintenance1";

/** The name, the number, the extension, and any capability that it implies. */
const capabilities: [string, number, string, string?][] = [
  ["Float6EXT", 4228, microscaling],
  ["Float4EXT", 4229, microscaling],
  ["Float8UnsignedE8M0EXT", 4230, microscaling],
  ["MXInt8EXT", 4231, microscaling],
  ["BitcastExtractEXT", 4232, microscaling],
  ["BFloat16MulAddQCOM", 4504, "SPV_QCOM_bfloat16_muladd"],
  ["SubgroupSizeQCOM", 4506, "SPV_QCOM_subgroup_size"],
  ["MultipleWaitQueuesQCOM", 4539, "SPV_QCOM_multiple_wait_queues"],
  ["ImageGatherLinearQCOM", 4543, "SPV_QCOM_image_processing3"],
  ["ImageGatherExtendedModesQCOM", 4544, "SPV_QCOM_image_processing3"],
  ["WeakLinkageAMD", 5181, "SPV_AMD_weak_linkage", "Linkage"],
  ["CooperativeMatrixConversionsEXT", 5429, matrixMaintenance],
  ["CooperativeMatrixGetCoordinateEXT", 5438, matrixMaintenance],
  ["CooperativeMatrixDecodeVectorNV", 5447, "SPV_NV_cooperative_matrix_decode_vector", "CooperativeMatrixBlockLoadsNV"],
  ["RayTracingOpacityMicromapExecutionModeKHR", 6032, "SPV_KHR_opacity_micromap", "Shader"],
  ["PredicatedIOINTEL", 6257, "SPV_INTEL_predicated_io"],
  ["RoundedDivideSqrtINTEL", 6265, "SPV_INTEL_rounded_divide_sqrt"],
];

/** The operand kind, the name, the number, the capability, and the kind of any parameter. */
const enumerants: [string, string, number, string, string?][] = [
  ["FPEncoding", "Float6E2M3EXT", 4223, "Float6EXT"],
  ["FPEncoding", "Float6E3M2EXT", 4224, "Float6EXT"],
  ["FPEncoding", "Float4E2M1EXT", 4225, "Float4EXT"],
  ["FPEncoding", "Float8UnsignedE8M0EXT", 4226, "Float8UnsignedE8M0EXT"],
  ["FPEncoding", "MXInt8EXT", 4227, "MXInt8EXT"],
  ["ExecutionMode", "SubgroupSizeHalfQCOM", 4507, "SubgroupSizeQCOM"],
  ["ExecutionMode", "SubgroupSizeFullQCOM", 4508, "SubgroupSizeQCOM"],
  ["ExecutionMode", "OpacityMicromapIdKHR", 6031, "RayTracingOpacityMicromapExecutionModeKHR", "IdRef"],
  ["Decoration", "CooperativeMatrixTransposeEXT", 5440, "CooperativeMatrixConversionsEXT"],
  ["LinkageType", "WeakAMD", 3, "WeakLinkageAMD"],
  ["LoopControl", "MultipleWaitQueuesQCOM", 0x10000000, "MultipleWaitQueuesQCOM", "LiteralInteger"],
  ["TensorAddressingOperands", "DecodeVectorFunc", 0x4, "CooperativeMatrixDecodeVectorNV", "IdRef"],
];

const result: Operand[] = [{ kind: "IdResultType" }, { kind: "IdResult" }];
const ids = (...names: string[]): Operand[] => names.map((name) => ({ kind: "IdRef", name }));
const optional = (kind: string): Operand => ({ kind, quantifier: "?" });

const instructions: Instruction[] = [
  {
    opname: "OpBitcastExtractEXT",
    opcode: 4195,
    class: "Conversion",
    operands: [...result, ...ids("Base", "Offset")],
    capabilities: ["BitcastExtractEXT"],
  },
  {
    opname: "OpImageGatherQCOM",
    opcode: 4545,
    class: "Image",
    operands: [...result, ...ids("Sampled Image", "Coordinate", "Component", "Mode"), optional("ImageOperands")],
    capabilities: ["ImageGatherLinearQCOM", "ImageGatherExtendedModesQCOM"],
  },
  {
    opname: "OpCooperativeMatrixGetCoordinateEXT",
    opcode: 5363,
    class: "Composite",
    operands: [...result, ...ids("Matrix", "Index")],
    capabilities: ["CooperativeMatrixGetCoordinateEXT"],
  },
  {
    opname: "OpPredicatedLoadINTEL",
    opcode: 6258,
    class: "Memory",
    operands: [...result, ...ids("Pointer", "Predicate", "Default Value"), optional("MemoryAccess")],
    capabilities: ["PredicatedIOINTEL"],
  },
  {
    opname: "OpPredicatedStoreINTEL",
    opcode: 6259,
    class: "Memory",
    operands: [...ids("Pointer", "Object", "Predicate"), optional("MemoryAccess")],
    capabilities: ["PredicatedIOINTEL"],
  },
];

/** A capability that was a vendor's, and the later extension that has it too. */
const adopted: Record<string, string> = {
  CooperativeMatrixPerElementOperationsNV: matrixMaintenance,
  CooperativeMatrixReductionsNV: matrixMaintenance,
  RayTracingOpacityMicromapEXT: "SPV_KHR_opacity_micromap",
  SplitBarrierINTEL: "SPV_EXT_split_barrier",
};

export function withAdditions(original: Grammar): Grammar {
  const grammar = structuredClone(original);
  const listOf = (wanted: string) => grammar.kinds.find(({ kind }) => kind === wanted)?.enumerants ?? [];
  const add = (kind: string, enumerant: Enumerant) => {
    listOf(kind).push({ ...enumerant, version: "None" });
    listOf(kind).sort((left, right) => Number(left.value) - Number(right.value));
  };
  for (const [enumerant, value, extension, implied] of capabilities) {
    add("Capability", { enumerant, value, extensions: [extension], capabilities: implied ? [implied] : [] });
  }
  for (const [kind, enumerant, value, capability, parameter] of enumerants) {
    add(kind, { enumerant, value, capabilities: [capability], parameters: parameter ? [{ kind: parameter }] : [] });
  }
  for (const capability of listOf("Capability")) {
    const extension = adopted[capability.enumerant];
    if (extension) capability.extensions?.push(extension);
  }
  grammar.instructions.push(...instructions.map((instruction) => ({ ...instruction, version: "None" })));
  grammar.instructions.sort((left, right) => left.opcode - right.opcode);
  grammar.instructions
    .find(({ opname }) => opname === "OpCooperativeMatrixConvertNV")
    ?.capabilities?.unshift("CooperativeMatrixConversionsEXT");
  return grammar;
}
