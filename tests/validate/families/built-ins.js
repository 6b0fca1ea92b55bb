// Any built-in in any stage, as a variable or a member, alone or in an array, and mostly with its right type.
import { declarationsFor, enumerantsOf } from "../../support/grammar.js";
import { models, sometimes, vulkanTarget, words } from "./choices.js";

const usualTypes = [
  [/^(Position|FragCoord)$/, "v4f32"],
  [/^(PointSize|FragDepth|RayTm|HitTNV|CurrentRay|HitSphereRadius)/, "f32"],
  [/Distance$/, "a2_f32"],
  [/^TessLevelOuter/, "a4_f32"],
  [/^(TessLevelInner|HitLSSRadii)/, "a2_f32"],
  [/^HitTriangleVertexPositions/, "a3_v3f32"],
  [/^(TessCoord|BaryCoord.*KHR|BaryCoordPull|.*Ray(Origin|Direction)|HitSpherePosition)/, "v3f32"],
  [/^(PointCoord|SamplePosition|BaryCoord)/, "v2f32"],
  [/^(FrontFacing|HelperInvocation|FullyCovered|CullPrimitive|HitIs)/, "bool"],
  [/^(SampleMask|PrimitivePointIndices|PrimitiveIndices|MeshViewIndices)/, "a1_u32"],
  [/^PrimitiveLineIndices/, "a1_v2u32"],
  [/^PrimitiveTriangleIndices/, "a1_v3u32"],
  [/^(FragSize|TileOffset|TileApron)/, "v2u32"],
  [/^(NumWorkgroups|Workgroup|LocalInvocationId|GlobalInvocationId|Launch|TileDimension)/, "v3u32"],
  [/^Subgroup..Mask/, "v4u32"],
  [/ObjectToWorld|WorldToObject/, "m4v3f32"],
  [/./, "u32"],
];
const otherTypes = [...usualTypes.map(([, type]) => type), ...words("i32 u64 f64 v3i32 v2i32 a2_u32 a1_u64 m3v4f32")];

const usualModels = [
  [/^(Position|PointSize|C...Distance|Layer|ViewportIndex|PrimitiveId|PrimitiveShading)/, /^(Ve|Te|Ge|Fr|Mesh)/],
  [/^(Cull)?Primitive/, /^Mesh/],
  [/^(Tess|Patch|InvocationId)/, /^Tess/],
  [/^(Frag|Sample|Bary|Front|Helper|Point|Fully|Shading|Tile)/, /^Fragment/],
  [/Ray|Hit|Object|Launch|^InstanceId|Custom|CullMask/, /KHR$/],
  [/^(Base|Draw|Vertex|InstanceIndex)/, /^Vertex/],
  [/./, /^(GLCompute|Task|Mesh)/],
];

const names = enumerantsOf("BuiltIn")
  .filter(({ capabilities }) => `${capabilities}` !== "Kernel")
  .map(({ enumerant }) => enumerant);
/** Those whose rules differ from stage to stage come up more often. */
const varied = names.filter((name) => usualModels.slice(0, 3).some(([pattern]) => pattern.test(name)));
const usualFor = (table, name) => table.find(([pattern]) => pattern.test(name))[1];

export function builtIns(random) {
  const name = random.pick(random.chance(0.5) ? names : varied);
  const model = random.pick(
    random.chance(0.7) ? models.filter((one) => usualFor(usualModels, name).test(one)) : models,
  );
  const storage = random.chance(0.05) ? "Private" : random.pick(["Input", "Output"]);
  const type = random.chance(0.8) ? usualFor(usualTypes, name) : random.pick(otherTypes);
  const isMember = random.chance(0.3);
  const array = random.chance(model.startsWith("Mesh") ? 0.6 : 0.2) ? random.pick(["a1_", "a1_", "a3_"]) : "";
  const held = array + (isMember ? `s_${type}` : type);
  const decorate = isMember ? `OpMemberDecorate %s_${type} 0` : "OpDecorate %v";
  const lines = [
    ...declarationsFor("BuiltIn", name),
    `%v = OpVariable %p_${storage}_${held} ${storage}`,
    `${decorate} BuiltIn ${name}`,
    ...sometimes(random, isMember ? 0.9 : 0, `OpDecorate %s_${type} Block`),
    ...sometimes(random, model === "Fragment" && storage === "Input" ? 0.8 : 0, "OpDecorate %v Flat"),
    ...sometimes(random, name.startsWith("TessLevel") ? 0.8 : 0, `${decorate} Patch`),
    ...sometimes(random, model === "MeshEXT" ? 0.7 : 0, `${decorate} PerPrimitiveEXT`),
    ...sometimes(
      random,
      name === "FragDepth" && model === "Fragment" ? 0.7 : 0,
      "OpExecutionMode %main DepthReplacing",
    ),
    ...sometimes(random, 0.2, ...declarationsFor("Capability", "ShaderViewportIndexLayerEXT")),
    ...sometimes(random, 0.75, storage === "Input" ? `%x = OpLoad %${held} %v` : `OpStore %v %null_${held}`),
  ];
  return { lines, model, ...vulkanTarget(random, 4) };
}
