// Any one or two decorations on any kind of target, applied in any way.
import { declarationsFor, enumerantsOf } from "../../support/grammar.js";
import { bound, vulkanTarget, words } from "./choices.js";

const block = ["OpDecorate %s_f32 Block", "OpMemberDecorate %s_f32 0 Offset 0"];
const variable = (storage, type) => `%t = OpVariable %p_${storage}_${type} ${storage}`;
const image = (sampled) => `%image = OpTypeImage %f32 2D 0 0 0 ${sampled} Rgba32f`;
const parameter = (type) => [
  `%signature = OpTypeFunction %void %${type}`,
  ...["%f = OpFunction %void None %signature", `%t = OpFunctionParameter %${type}`, "%l = OpLabel", "OpReturn"],
  "OpFunctionEnd",
];

/** Each declares %t. */
const targets = [
  ...words("Input Output").flatMap((storage) =>
    words("v2f32 a3_f32 s_f32").map((type) => [variable(storage, type), "OpDecorate %t Location 0"]),
  ),
  ...words("Private Function Workgroup").map((storage) => [variable(storage, "f32")]),
  ...words("Uniform StorageBuffer").flatMap((storage) =>
    words("s_f32 a2_s_f32").map((type) => [variable(storage, type), ...block, ...bound("%t")]),
  ),
  [variable("PushConstant", "s_f32"), ...block],
  [variable("UniformConstant", "sampler"), ...bound("%t")],
  ...[1, 2].map((sampled) => [image(sampled), variable("UniformConstant", "image"), ...bound("%t")]),
  ...words("f32 p_Function_f32 p_Private_f32").map(parameter),
  [image(2), ...parameter("p_UniformConstant_image")],
  ["%t = OpFunction %void None %fn_void", "%l = OpLabel", "OpReturn", "OpFunctionEnd"],
  ["OpBranch %t", "%t = OpLabel"],
  ...[
    "OpTypeStruct %f32",
    "OpTypeArray %f32 %u32_2",
    "OpTypeRuntimeArray %u8",
    "OpTypePointer Private %f32",
    "OpTypeMatrix %v2f32 2",
    "OpConstant %u32 1",
    "OpSpecConstant %u32 1",
    "OpSpecConstantOp %u32 IAdd %u32_1 %u32_1",
    "OpConstantComposite %v3u32 %u32_1 %u32_1 %u32_1",
    "OpIAdd %u32 %u32_1 %u32_1",
    "OpFMul %f32 %f32_1 %f32_1",
    "OpFConvert %f16 %f32_1",
    "OpConvertFToU %u32 %f32_1",
    "OpAccessChain %p_Private_f32 %var_Private_f32",
    'OpString "a"',
  ].map((declaration) => [`%t = ${declaration}`]),
];

const all = enumerantsOf("Decoration").filter(({ enumerant }) => !/INTEL|ALTERA/.test(enumerant));
const core = all.filter(({ value }) => value < 50);

function parameterOf(random, kind) {
  if (kind.startsWith("Id")) return random.pick(["%u32_2", "%u32_3", "%f32_1"]);
  if (kind === "LiteralString") return '"a"';
  return kind.startsWith("Literal") ? random.below(5) : random.pick(enumerantsOf(kind).slice(0, 5)).enumerant;
}

function applied(random, { enumerant, parameters = [] }, isMember, group) {
  const rest = [enumerant, ...parameters.map(({ kind }) => parameterOf(random, kind))].join(" ");
  const usual = rest.includes("%") ? "Id" : rest.endsWith('"') ? "String" : "";
  const suffix = random.chance(0.05) ? random.pick(["", "Id"]) : usual;
  const needs = declarationsFor("Decoration", enumerant);
  if (random.chance(0.85)) {
    return [...needs, isMember ? `OpMemberDecorate %t 0 ${rest}` : `OpDecorate${suffix} %t ${rest}`];
  }
  const use = isMember ? `OpGroupMemberDecorate ${group} %t 0` : `OpGroupDecorate ${group} %t`;
  return [...needs, `OpDecorate${suffix} ${group} ${rest}`, `${group} = OpDecorationGroup`, use];
}

export function decorations(random) {
  const isMember = random.chance(0.15);
  const target = isMember
    ? [`%t = OpTypeStruct %${random.pick(words("f32 m2v2f32 a2_u8 v4f64"))}`]
    : random.pick(targets);
  const first = random.pick(random.chance(0.6) ? core : all);
  const kinds = random.chance(0.75) ? [first] : [first, random.chance(0.5) ? first : random.pick(core)];
  const lines = [...target, ...kinds.flatMap((kind, index) => applied(random, kind, isMember, `%group${index}`))];
  const { version, options } = vulkanTarget(random);
  return { lines, version, model: random.pick(["Vertex", "Fragment"]), options: random.chance(0.5) ? options : {} };
}
