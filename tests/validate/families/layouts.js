// A block that is laid out by one of the standard rules, with a slip here and there, in any storage and under any flag.
import { bound, sometimes, vulkanTarget, words } from "./choices.js";

const flags = words(
  "relaxBlockLayout uniformBufferStandardLayout scalarBlockLayout workgroupScalarBlockLayout skipBlockLayout",
);
const roundUp = (size, alignment) => Math.ceil(size / alignment) * alignment;

/** Declares types into `lines`. Each is `{ name, size, alignment }`, and what holds a matrix has its `matrixStride`. */
function typeMaker(random, rule, lines) {
  const slipped = (bytes) => (random.chance(0.06) ? Math.max(0, bytes + random.pick([-16, -8, -4, 2, 4, 8])) : bytes);
  const mostly = (line) => lines.push(...sometimes(random, 0.985, line));
  const widened = (alignment) => (rule === "std140" ? roundUp(alignment, 16) : alignment);
  const declare = (declaration) => {
    const name = `t${lines.length}`;
    lines.push(`%${name} = ${declaration}`);
    return name;
  };

  function vector(count, bytes) {
    const alignment = bytes * (rule === "scalar" ? 1 : count === 3 ? 4 : count);
    return { name: `${count > 1 ? `v${count}` : ""}f${bytes * 8}`, size: count * bytes, alignment };
  }
  function matrix(bytes) {
    const [columns, rows, isRowMajor] = [2 + random.below(3), 2 + random.below(3), random.chance(0.5)];
    const line = vector(isRowMajor ? columns : rows, bytes);
    const alignment = widened(line.alignment);
    const matrixStride = roundUp(line.size, alignment);
    // HLSL packs what follows into the padding of the last column or row.
    const size = matrixStride * ((isRowMajor ? rows : columns) - 1) + (random.chance(0.3) ? line.size : matrixStride);
    return { name: `m${columns}${vector(rows, bytes).name}`, size, alignment, matrixStride, isRowMajor };
  }
  function array(element, length) {
    const alignment = widened(element.alignment);
    const stride = slipped(roundUp(element.size, alignment));
    const name = declare(length ? `OpTypeArray %${element.name} ${length}` : `OpTypeRuntimeArray %${element.name}`);
    mostly(`OpDecorate %${name} ArrayStride ${stride}`);
    return { ...element, name, size: stride * Number(/_(\d)/.exec(length)?.[1] ?? 1), alignment };
  }
  function struct(members) {
    const name = declare(`OpTypeStruct ${members.map((member) => `%${member.name}`).join(" ")}`);
    const indices = [...members.keys()];
    let size = 0;
    for (const index of random.chance(0.1) ? random.shuffled(indices) : indices) {
      const member = members[index];
      const offset = slipped(roundUp(size, random.chance(0.1) ? 4 : member.alignment));
      mostly(`OpMemberDecorate %${name} ${index} Offset ${offset}`);
      size = offset + member.size;
      if (!member.matrixStride) continue;
      mostly(`OpMemberDecorate %${name} ${index} MatrixStride ${slipped(member.matrixStride)}`);
      mostly(`OpMemberDecorate %${name} ${index} ${member.isRowMajor ? "RowMajor" : "ColMajor"}`);
    }
    const alignment = widened(Math.max(1, ...members.map((member) => member.alignment)));
    return { name, size: random.chance(0.8) ? roundUp(size, alignment) : size, alignment };
  }
  const some = (depth, least) => Array.from({ length: least + random.below(3) }, () => any(depth));
  function any(depth) {
    const bytes = random.pick([2, 4, 4, 4, 8]);
    const kind = random.below(depth > 0 ? 10 : 6);
    if (kind < 5) return vector(1 + random.below(4), bytes);
    if (kind < 6) return matrix(bytes);
    if (kind < 8) return struct(some(depth - 1, random.chance(0.1) ? 0 : 1));
    return array(any(depth - 1), random.pick(["%u32_1", "%u32_2", "%u32_3", "%u32_3", "%spec_u32"]));
  }
  return { some, any, array, struct };
}

const explicitWorkgroup = [
  "OpCapability WorkgroupMemoryExplicitLayoutKHR",
  "OpCapability WorkgroupMemoryExplicitLayout16BitAccessKHR",
  'OpExtension "SPV_KHR_workgroup_memory_explicit_layout"',
];
const addresses = [
  "OpCapability PhysicalStorageBufferAddresses",
  'OpExtension "SPV_KHR_physical_storage_buffer"',
  "OpMemoryModel PhysicalStorageBuffer64 GLSL450",
];
const untyped = ["OpCapability UntypedPointersKHR", 'OpExtension "SPV_KHR_untyped_pointers"'];

function holder(random, storage, block) {
  if (storage === "PhysicalStorageBuffer") {
    const pointer = `p_${storage}_${block}`;
    const uses = [
      `%v = OpConvertUToPtr %${pointer} %u64_0`,
      `OpName %var_Private_${pointer} ""`,
      `OpName %${pointer} ""`,
    ];
    return [...addresses, random.pick(uses)];
  }
  const isDescriptor = storage === "Uniform" || storage === "StorageBuffer";
  const held = isDescriptor && random.chance(0.15) ? `a2_${block}` : block;
  const variable =
    isDescriptor && random.chance(0.1)
      ? [...untyped, `%v = OpUntypedVariableKHR %up_${storage} ${storage} %${held}`]
      : [`%v = OpVariable %p_${storage}_${held} ${storage}`];
  return [...variable, ...(isDescriptor ? bound("%v") : []), ...(storage === "Workgroup" ? explicitWorkgroup : [])];
}

export function layouts(random) {
  const storage = random.pick(
    words("Uniform Uniform Uniform StorageBuffer StorageBuffer PushConstant PhysicalStorageBuffer Workgroup Private"),
  );
  const lines = ['OpExtension "SPV_KHR_storage_buffer_storage_class"'];
  const make = typeMaker(random, random.pick(words("std140 std140 std430 scalar")), lines);
  const members = make.some(2, 1);
  if (storage === "StorageBuffer" && random.chance(0.4)) members.push(make.array(make.any(1), ""));
  const block = make.struct(members).name;
  const { version, options } = vulkanTarget(random, storage === "Workgroup" ? 4 : random.pick([0, 3]));
  const decoration = storage === "Uniform" && version < "1.4" && random.chance(0.3) ? "BufferBlock" : "Block";
  lines.push(...sometimes(random, 0.95, `OpDecorate %${block} ${decoration}`), ...holder(random, storage, block));
  if (random.chance(0.15)) delete options.targetEnv;
  for (const flag of flags) if (random.chance(flag.startsWith("skip") ? 0.05 : 0.2)) options[flag] = true;
  return { lines, version, options };
}
