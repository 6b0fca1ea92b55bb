// Every opcode, enumerant and extended instruction of the grammar, against spirv-as and spirv-dis.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { seeded } from "../support/random.js";
import { expectAgreement } from "./text-support.js";

const grammar = (name) =>
  JSON.parse(readFileSync(join(process.env.SPIRV_TOOLCHAIN, "include/spirv/unified1", `${name}.grammar.json`), "utf8"));
const core = grammar("spirv.core");
const spellings = (item) => [item.opname ?? item.enumerant, ...(item.aliases ?? [])];
const preamble = "; Version: 1.6\n%int = OpTypeInt 32 1\n%one = OpConstant %int 1\n";

/** Writes random operands. Each kind's spellings come in turn, and `isUnused` says whether it has some left. */
function writer(seed, ownKinds = []) {
  const random = seeded(seed);
  const kinds = new Map([...core.operand_kinds, ...ownKinds].map((kind) => [kind.kind, kind]));
  const queues = new Map();
  const isUnused = (kind) => kinds.get(kind).enumerants !== undefined && queues.get(kind)?.length !== 0;
  let results = 0;

  function nextEnumerant({ kind, enumerants }) {
    // spirv-dis fails with an internal error on the parameter of this decoration.
    const readable = enumerants.filter(({ enumerant }) => enumerant !== "InitModeALTERA");
    const all = readable.flatMap((enumerant) => spellings(enumerant).map((name) => ({ ...enumerant, name })));
    if (!queues.has(kind)) queues.set(kind, all);
    const queue = queues.get(kind);
    if (queue[0]?.parameters?.some((parameter) => isUnused(parameter.kind))) return queue[0];
    return queue.shift() ?? random.pick(all);
  }
  function operand(name, isOptional) {
    const kind = kinds.get(name);
    if (kind.bases) return kind.bases.flatMap((base) => operand(base));
    if (name === "IdResult") return [];
    if (name === "IdResultType") return ["%int"];
    if (kind.category === "Id") return ["%one"];
    if (name === "LiteralString") return [`"${"text".repeat(2).slice(random.below(9))}"`];
    if (name === "LiteralFloat") return [random.below(1000) / 8];
    if (kind.category === "Literal") return [random.below(1000)];
    const first = nextEnumerant(kind);
    // spirv-as takes only one name for a memory access that is not optional.
    const takesSeveral = kind.category === "BitEnum" && (isOptional || name !== "MemoryAccess");
    const bits = takesSeveral ? kind.enumerants.filter((bit) => bit.value !== first.value && random.chance(0.2)) : [];
    const chosen = [first, ...bits];
    const parameters = chosen.toSorted((a, b) => a.value - b.value).flatMap((bit) => operands(bit.parameters));
    return [chosen.map((bit) => bit.name ?? bit.enumerant).join("|"), ...parameters];
  }
  function operands(list = []) {
    let hasEnded = false;
    return list.flatMap(({ kind, quantifier }) => {
      const count = !quantifier ? 1 : hasEnded ? 0 : random.below(quantifier === "?" ? 2 : 3);
      hasEnded ||= count === 0;
      return Array.from({ length: count }, () => operand(kind, quantifier === "?")).flat();
    });
  }
  return {
    line(head, list = [], hasResult = list.some(({ kind }) => kind === "IdResult")) {
      return `${hasResult ? `%r${results++} = ` : ""}${head} ${operands(list).join(" ")}\n`;
    },
    isUnused,
  };
}

/** Lines for each spelling of each instruction, and more until every enumerant that they can take has come up. */
function covering(instructions, write, lineOf) {
  let text = "";
  for (const instruction of instructions) {
    do {
      for (const name of [...spellings(instruction), instruction.opname]) text += lineOf(name, instruction.operands);
    } while (instruction.operands?.some(({ kind }) => write.isUnused(kind)));
  }
  return text;
}

test.each([1, 2, 3])("core instructions, seed %i", (seed) => {
  const dependent = /^Op(ExtInst(Import|WithForwardRefsKHR)?|SpecConstantOp|TypeFloat)$/;
  const write = writer(seed);
  // The newer grammar inside SPIRV-Tools, which the product follows, gives these no result.
  const revised = /^Op(ReadPipeBlocking|WritePipeBlocking|CompositeConstructContinued)/;
  const asOperand = (operand) => (operand.kind.startsWith("IdResult") ? { kind: "IdRef" } : operand);
  const withoutResult = (item) => ({ ...item, operands: item.operands.map(asOperand) });
  const instructions = core.instructions
    .filter(({ opname }) => !dependent.test(opname))
    .map((item) => (revised.test(item.opname) ? withoutResult(item) : item));
  return expectAgreement(preamble + covering(instructions, write, write.line));
});

test.each([
  ["GLSL.std.450", "glsl.std.450"],
  ["OpenCL.std", "opencl.std.100"],
  ["DebugInfo", "debuginfo"],
  ["OpenCL.DebugInfo.100", "opencl.debuginfo.100"],
  ["NonSemantic.Shader.DebugInfo.100", "nonsemantic.shader.debuginfo"],
  ["NonSemantic.ClspvReflection.6", "nonsemantic.clspvreflection"],
  ["NonSemantic.VkspReflection.1", "nonsemantic.vkspreflection"],
  ["NonSemantic.DebugPrintf", "nonsemantic.debugprintf"],
  ["SPV_AMD_gcn_shader", "spv-amd-gcn-shader"],
  ["SPV_AMD_shader_ballot", "spv-amd-shader-ballot"],
  ["SPV_AMD_shader_explicit_vertex_parameter", "spv-amd-shader-explicit-vertex-parameter"],
  ["SPV_AMD_shader_trinary_minmax", "spv-amd-shader-trinary-minmax"],
  ["TOSA.001000.1", "tosa.001000.1"],
  ["Arm.MotionEngine.100", "arm.motion-engine.100"],
])("the instructions of %s", (name, file) => {
  const set = grammar(`extinst.${file}`);
  const write = writer(4, set.operand_kinds);
  const lines = covering(set.instructions, write, (opname, list) =>
    write.line(`OpExtInst %int %set ${opname}`, list, true),
  );
  return expectAgreement(`${preamble}%set = OpExtInstImport "${name}"\n${lines}`);
});

test.each(["NonSemantic.Example", "NonSemantic.DebugBreak", "NonSemantic.DebugPrintf"])(
  "numbered instructions of %s",
  (name) =>
    expectAgreement(
      `${preamble}%set = OpExtInstImport "${name}"\n%a = OpExtInst %int %set 1 %one\n%b = OpExtInst %int %set 77 %one %a`,
    ),
);

test("operands that a newer revision of a non-semantic set adds", () =>
  expectAgreement(
    `${preamble}%set = OpExtInstImport "NonSemantic.Shader.DebugInfo.102"\n%a = OpExtInst %int %set DebugInfoNone %one %one`,
  ));

test("the operations of OpSpecConstantOp", () => {
  const write = writer(5);
  const lines = [
    "IAdd",
    "SNegate",
    "Select",
    "VectorShuffle",
    "CompositeExtract",
    "CompositeInsert",
    "PtrAccessChain",
  ].map((name) => {
    const { operands } = core.instructions.find(({ opname }) => opname === `Op${name}`);
    return write.line(`OpSpecConstantOp %int ${name}`, operands.slice(2), true);
  });
  return expectAgreement(preamble + lines.join(""));
});
