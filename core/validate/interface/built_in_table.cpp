#include "validate/interface/built_in_table.h"

#include <algorithm>

#include "module/sentence.h"

namespace spirv::validate {
namespace {

using enum BuiltIn;
using enum BuiltInRow::Flag;
using Scalar = Shape::Scalar;
using namespace stage;

constexpr Shape boolean{Scalar::Bool};
constexpr Shape int1{Scalar::Int};
constexpr Shape int2{Scalar::Int, 2};
constexpr Shape int3{Scalar::Int, 3};
constexpr Shape int4{Scalar::Int, 4};
constexpr Shape float1{Scalar::Float};
constexpr Shape float2{Scalar::Float, 2};
constexpr Shape float3{Scalar::Float, 3};
constexpr Shape float4{Scalar::Float, 4};
constexpr Shape transform{.scalar = Scalar::Float, .components = 3, .columns = 4};

constexpr Shape array(Shape element, std::uint8_t length = Shape::any_length) {
  return {element.scalar, element.components, length};
}

constexpr Stages workgroup = compute | task | mesh;
constexpr Stages patch_or_primitive = tessellation | geometry;
constexpr Stages before_raster = vertex | patch_or_primitive | mesh;
constexpr Stages last_before_raster = before_raster & ~tessellation_control;
constexpr Stages hit = any_hit | closest_hit;
constexpr Stages hit_group = hit | intersection;
constexpr Stages traced = hit_group | miss;

/// Most built-ins have VUIDs in a row from `first`: for the stage unless any will do, the storage class and the type.
constexpr BuiltInVuids in_a_row(Stages stages, std::uint16_t first) {
  const auto after = [&](int steps) { return static_cast<std::uint16_t>(first + steps); };
  return stages == all ? BuiltInVuids{0, first, after(1)} : BuiltInVuids{first, after(1), after(2)};
}

constexpr BuiltInRow input(BuiltIn name, Shape shape, Stages stages, std::uint16_t first, std::uint8_t flags = 0) {
  return {name, shape, stages, 0, in_a_row(stages, first), flags};
}

constexpr BuiltInRow output(BuiltIn name, Shape shape, Stages stages, std::uint16_t first, std::uint8_t flags = 0) {
  return {name, shape, 0, stages, in_a_row(stages, first), flags};
}

constexpr BuiltInRow rows[] = {
    {Position, float4, patch_or_primitive, before_raster, {4318, 4320, 4321, 4319}, per_vertex},
    {PointSize, float1, patch_or_primitive | mesh, before_raster, {4314, 4316, 4317, 4315}, per_vertex},
    {ClipDistance,
     array(float1),
     patch_or_primitive | fragment,
     before_raster,
     {4187, 4190, 4191, 4188, 4189},
     per_vertex},
    {CullDistance,
     array(float1),
     patch_or_primitive | fragment,
     before_raster,
     {4196, 4199, 4200, 4197, 4198},
     per_vertex},
    {PrimitiveId,
     int1,
     patch_or_primitive | fragment | hit_group | mesh_nv,
     geometry | mesh,
     {4330, 0, 4337, 4336, 4334},
     per_primitive},
    {Layer, int1, fragment, last_before_raster, {4272, 0, 4276, 4274, 4275}, per_primitive},
    {ViewportIndex, int1, fragment, last_before_raster, {4404, 0, 4408, 4406, 4407}, per_primitive},
    output(PrimitiveShadingRateKHR, int1, vertex | geometry | mesh, 4484, per_primitive),

    input(VertexIndex, int1, vertex, 4398),
    input(InstanceIndex, int1, vertex, 4263),
    input(BaseVertex, int1, vertex, 4184),
    input(BaseInstance, int1, vertex, 4181),
    input(DrawIndex, int1, vertex | task | mesh, 4207),
    input(DeviceIndex, int1, all, 4205),
    input(ViewIndex, int1, all & ~compute, 4401),

    input(InvocationId, int1, tessellation_control | geometry, 4257),
    input(PatchVertices, int1, tessellation, 4308),
    input(TessCoord, float3, tessellation_evaluation, 4387),
    {TessLevelOuter, array(float1, 4), tessellation_evaluation, tessellation_control, {4390, 0, 4393, 4391, 4392}},
    {TessLevelInner, array(float1, 2), tessellation_evaluation, tessellation_control, {4394, 0, 4397, 4395, 4396}},

    input(FragCoord, float4, fragment, 4210),
    input(PointCoord, float2, fragment, 4311),
    input(FrontFacing, boolean, fragment, 4229),
    input(HelperInvocation, boolean, fragment, 4239),
    input(SampleId, int1, fragment, 4354),
    input(SamplePosition, float2, fragment, 4360),
    {SampleMask, array(int1), fragment, fragment, {4357, 4358, 4359}},
    output(FragDepth, float1, fragment, 4213),
    output(FragStencilRefEXT, {Scalar::IntOfAnyWidth}, fragment, 4223),
    input(ShadingRateKHR, int1, fragment, 4490),
    input(FullyCoveredEXT, boolean, fragment, 4232),
    input(FragSizeEXT, int2, fragment, 4220),
    input(FragInvocationCountEXT, int1, fragment, 4217),
    input(BaryCoordKHR, float3, fragment, 4154),
    input(BaryCoordNoPerspKHR, float3, fragment, 4160),
    input(BaryCoordNoPerspAMD, float2, fragment, 4157, advisory),
    input(BaryCoordNoPerspSampleAMD, float2, fragment, 4166, advisory),
    input(BaryCoordPullModelAMD, float3, fragment, 4169, advisory),
    input(BaryCoordSmoothAMD, float2, fragment, 4172, advisory),
    input(BaryCoordSmoothCentroidAMD, float2, fragment, 4175, advisory),
    input(BaryCoordSmoothSampleAMD, float2, fragment, 4178, advisory),
    input(TileOffsetQCOM, {Scalar::Unsigned, 2}, fragment | compute, 10626),
    input(TileDimensionQCOM, {Scalar::Unsigned, 3}, fragment | compute, 10629),
    input(TileApronSizeQCOM, {Scalar::Unsigned, 2}, fragment | compute, 10632),

    input(NumWorkgroups, int3, workgroup, 4296),
    input(WorkgroupId, int3, workgroup, 4422),
    input(WorkgroupSize, int3, workgroup, 4425),
    input(LocalInvocationId, int3, workgroup, 4281),
    input(GlobalInvocationId, int3, workgroup, 4236),
    input(LocalInvocationIndex, int1, workgroup, 4284),
    input(NumSubgroups, int1, workgroup, 4293, variable_only),
    input(SubgroupId, int1, workgroup, 4367, variable_only),
    input(SubgroupSize, int1, all, 4382, variable_only),
    input(SubgroupLocalInvocationId, int1, all, 4380, variable_only),
    input(SubgroupEqMask, int4, all, 4370, variable_only),
    input(SubgroupGeMask, int4, all, 4372, variable_only),
    input(SubgroupGtMask, int4, all, 4374, variable_only),
    input(SubgroupLeMask, int4, all, 4376, variable_only),
    input(SubgroupLtMask, int4, all, 4378, variable_only),
    input(SMCountNV, int1, all, 4363),
    input(SMIDNV, int1, all, 4365),
    input(WarpsPerSMNV, int1, all, 4418),
    input(WarpIDNV, int1, all, 4420),
    input(CoreCountARM, int1, all, 7595),
    input(CoreMaxIDARM, int1, all, 7597),
    input(CoreIDARM, int1, all, 7599),
    input(WarpMaxIDARM, int1, all, 7601),
    input(WarpIDARM, int1, all, 7603),
    input(ShaderIndexAMDX, int1, all, 9175, advisory),

    output(CullPrimitiveEXT, boolean, mesh_ext, 7034, per_primitive),
    {PrimitivePointIndicesEXT, array(int1), 0, mesh_ext, {7041, 7043, 7044}},
    {PrimitiveLineIndicesEXT, array(int2), 0, mesh_ext, {7047, 7049, 7050}},
    {PrimitiveTriangleIndicesEXT, array(int3), 0, mesh_ext, {7053, 7055, 7056}},
    output(TaskCountNV, int1, task_nv, 4384, advisory),
    output(PrimitiveCountNV, int1, mesh_nv, 4327, advisory),
    output(PrimitiveIndicesNV, array(int1), mesh_nv, 4338, advisory),
    input(MeshViewCountNV, int1, task_nv | mesh_nv, 4287, advisory),
    input(MeshViewIndicesNV, array(int1), task_nv | mesh_nv, 4290, advisory),

    input(LaunchIdKHR, int3, ray_tracing, 4266),
    input(LaunchSizeKHR, int3, ray_tracing, 4269),
    input(WorldRayOriginKHR, float3, traced, 4431),
    input(WorldRayDirectionKHR, float3, traced, 4428),
    input(RayTminKHR, float1, traced, 4351),
    input(RayTmaxKHR, float1, traced, 4348),
    input(IncomingRayFlagsKHR, int1, traced, 4248),
    input(CullMaskKHR, int1, traced, 6735),
    input(CurrentRayTimeNV, float1, traced, 4942, advisory),
    input(ObjectRayOriginKHR, float3, hit_group, 4302),
    input(ObjectRayDirectionKHR, float3, hit_group, 4299),
    input(ObjectToWorldKHR, transform, hit_group, 4305),
    input(WorldToObjectKHR, transform, hit_group, 4434),
    input(InstanceId, int1, hit_group, 4254),
    input(InstanceCustomIndexKHR, int1, hit_group, 4251),
    input(RayGeometryIndexKHR, int1, hit_group, 4345),
    input(HitTNV, float1, hit, 4245),
    input(HitKindKHR, int1, hit, 4242),
    input(HitTriangleVertexPositionsKHR, array(float3, 3), hit, 8747),
    input(HitIsSphereNV, boolean, hit, 10513, advisory),
    input(HitIsLSSNV, boolean, hit, 10516, advisory),
    input(HitSpherePositionNV, float3, hit, 10519, advisory),
    input(HitSphereRadiusNV, float1, hit, 10522, advisory),
    input(HitLSSPositionsNV, array(float3, 2), hit, 10525, advisory),
    input(HitLSSRadiiNV, array(float1, 2), hit, 10528, advisory),
    input(ClusterIDNV, int1, hit, 10531, advisory),
};

}  // namespace

bool Shape::fits(Type type) const {
  if (length != 0) {
    if (!type.is(TypeKind::Array) || (length != any_length && type.count() != length)) return false;
    type = type.element();
  }
  if (type.columns() != columns) return false;
  if (columns != 0) type = type.element();
  if (type.component_count() != components || type.is_vector() != (components > 1)) return false;
  const Type part = type.component();
  switch (scalar) {
    case Scalar::Bool: return part.is_bool();
    case Scalar::Float: return part.is_float() && part.width() == 32;
    case Scalar::Int: return part.is_int() && part.width() == 32;
    case Scalar::Unsigned: return part.is_int() && part.width() == 32 && !part.is_signed();
    case Scalar::IntOfAnyWidth: return part.is_int();
  }
  return false;
}

std::string Shape::words() const {
  constexpr const char* scalars[] = {"Boolean", "32-bit float", "32-bit integer", "32-bit unsigned integer", "integer"};
  const char* name = scalars[std::to_underlying(scalar)];
  std::string one = components > 1 ? sentence("a vector of {} {}s", {components, name}) : with_article(name);
  if (columns != 0) return sentence("a matrix of {} columns, each {}", {columns, one});
  if (length == any_length) return sentence("an array whose element is {}", {one});
  return length == 0 ? one : sentence("an array of {} elements, each {}", {length, one});
}

std::string BuiltInRow::vuid(std::uint32_t number) const {
  const std::string_view name = enumerant_name(OperandKind::BuiltIn, std::to_underlying(built_in));
  return number == 0 ? "" : sentence("{}-{}-{}{}", {name, name, number < 10'000 ? "0" : "", number});
}

const BuiltInRow* find_built_in(BuiltIn built_in) {
  const BuiltInRow* row = std::ranges::find(rows, built_in, &BuiltInRow::built_in);
  return row == std::end(rows) ? nullptr : row;
}

}  // namespace spirv::validate
