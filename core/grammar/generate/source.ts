// Reads SPIRV-Headers' JSON grammars and generator registry into one description.
import { readFileSync } from "node:fs";

export interface Operand {
  kind: string;
  name?: string;
  quantifier?: "?" | "*";
}

export interface Requirements {
  capabilities?: string[];
  extensions?: string[];
  /** "None" for what only an extension provides. */
  version?: string;
  lastVersion?: string;
}

export interface Instruction extends Requirements {
  opname: string;
  opcode: number;
  class?: string;
  aliases?: string[];
  operands?: Operand[];
}

export interface Enumerant extends Requirements {
  enumerant: string;
  value: number | string;
  aliases?: string[];
  parameters?: Operand[];
}

export interface OperandKind {
  kind: string;
  category: "BitEnum" | "ValueEnum" | "Id" | "Literal" | "Composite";
  enumerants?: Enumerant[];
  bases?: string[];
}

export interface InstructionSet {
  /** The C++ name of the set, and of the enumeration of its instructions. */
  identifier: string;
  importName: string;
  instructions: Instruction[];
}

export interface Grammar {
  instructions: Instruction[];
  kinds: OperandKind[];
  sets: InstructionSet[];
  generators: Map<number, string>;
}

// The grammar files do not say under which name a module imports them. A name that ends in a dot takes a version.
const extendedSets = [
  ["Glsl", "GLSL.std.450", "glsl.std.450"],
  ["OpenCl", "OpenCL.std", "opencl.std.100"],
  ["Debug", "DebugInfo", "debuginfo"],
  ["OpenClDebug", "OpenCL.DebugInfo.100", "opencl.debuginfo.100"],
  ["ShaderDebug", "NonSemantic.Shader.DebugInfo.", "nonsemantic.shader.debuginfo"],
  ["ClspvReflection", "NonSemantic.ClspvReflection.", "nonsemantic.clspvreflection"],
  ["VkspReflection", "NonSemantic.VkspReflection.", "nonsemantic.vkspreflection"],
  ["DebugPrintf", "NonSemantic.DebugPrintf", "nonsemantic.debugprintf"],
  ["DebugBreak", "NonSemantic.DebugBreak", "nonsemantic.debugbreak"],
  ["AmdGcn", "SPV_AMD_gcn_shader", "spv-amd-gcn-shader"],
  ["AmdBallot", "SPV_AMD_shader_ballot", "spv-amd-shader-ballot"],
  ["AmdVertexParameter", "SPV_AMD_shader_explicit_vertex_parameter", "spv-amd-shader-explicit-vertex-parameter"],
  ["AmdTrinary", "SPV_AMD_shader_trinary_minmax", "spv-amd-shader-trinary-minmax"],
  ["Tosa", "TOSA.001000.1", "tosa.001000.1"],
  ["ArmMotionEngine", "Arm.MotionEngine.100", "arm.motion-engine.100"],
] as const;

interface GrammarFile {
  instructions: Instruction[];
  operand_kinds?: OperandKind[];
}

/** Several sets have an operand kind of the same name, so each set's own kinds take its name as a prefix. */
function qualifyKinds(file: GrammarFile, prefix: string): void {
  const kinds = file.operand_kinds ?? [];
  const own = new Set(kinds.map(({ kind }) => kind));
  const operands = [
    ...file.instructions.flatMap((instruction) => instruction.operands ?? []),
    ...kinds.flatMap((kind) => kind.enumerants ?? []).flatMap((enumerant) => enumerant.parameters ?? []),
  ];
  for (const item of [...operands, ...kinds]) {
    if (own.has(item.kind)) item.kind = prefix + item.kind;
  }
}

function readGenerators(registry: string): Map<number, string> {
  const rows = registry.matchAll(/<id value="(\d+)"\s+vendor="([^"]*)"(?:\s+tool="([^"]*)")?/g);
  return new Map([...rows].map(([, id, vendor, tool]) => [Number(id), [vendor, tool].filter(Boolean).join(" ")]));
}

export function readGrammar(headers: string): Grammar {
  const read = (name: string): GrammarFile =>
    JSON.parse(readFileSync(`${headers}/unified1/${name}.grammar.json`, "utf8"));
  const core = read("spirv.core");
  const kinds = core.operand_kinds ?? [];
  const sets = extendedSets.map(([identifier, importName, fileName]) => {
    const file = read(`extinst.${fileName}`);
    qualifyKinds(file, identifier);
    kinds.push(...(file.operand_kinds ?? []));
    return { identifier, importName, instructions: file.instructions };
  });
  const generators = readGenerators(readFileSync(`${headers}/spir-v.xml`, "utf8"));
  return { instructions: core.instructions, kinds, sets, generators };
}
