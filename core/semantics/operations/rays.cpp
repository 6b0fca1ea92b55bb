// These are the rows for tracing rays and for ray queries.
#include "semantics/operations/vocabulary.h"

namespace spirv::rows {
namespace {

using enum Op;

constexpr OperandRule scene = acceleration_structure.read();
constexpr OperandRule query = ray_query.read();
/// Whether the candidate or the committed intersection is meant.
constexpr OperandRule which = int32.constant();
constexpr OperandRule callable_data =
    any.pointer({StorageClass::CallableDataKHR, StorageClass::IncomingCallableDataKHR}).variable().updated();

constexpr Operation table[] = {
    {Rays,
     {TraceRayKHR},
     Writes,
     no_result,
     {scene, int32, int32, int32, int32, int32, vec3, float32, vec3, float32, ray_payload}},
    {Rays,
     {TraceRayMotionNV},
     Writes,
     no_result,
     {scene, int32, int32, int32, int32, int32, vec3, float32, vec3, float32, float32, ray_payload}},
    {Rays,
     {TraceNV},
     Writes,
     no_result,
     {scene, int32, int32, int32, int32, int32, vec3, float32, vec3, float32, int32}},
    {Rays,
     {TraceMotionNV},
     Writes,
     no_result,
     {scene, int32, int32, int32, int32, int32, vec3, float32, vec3, float32, float32, int32}},
    {Rays, {ExecuteCallableKHR}, Writes, no_result, {uint32, callable_data}},
    {Rays, {ExecuteCallableNV}, Writes, no_result, {int32, int32}},
    {Rays, {ReportIntersectionKHR}, Writes, boolean, {float32, uint32}},
    {Rays, {IgnoreIntersectionKHR, TerminateRayKHR, IgnoreIntersectionNV, TerminateRayNV}, Writes},
    {Rays, {FetchMicroTriangleVertexPositionNV}, Pure, vec3, {scene, int32, int32, int32, int32.vector(2)}},
    {Rays,
     {FetchMicroTriangleVertexBarycentricNV},
     Pure,
     float32.vector(2),
     {scene, int32, int32, int32, int32.vector(2)}},

    {Rays,
     {RayQueryInitializeKHR},
     Writes,
     no_result,
     {ray_query.written(), scene, int32, int32, vec3, float32, vec3, float32}},
    {Rays, {RayQueryTerminateKHR, RayQueryConfirmIntersectionKHR}, Writes, no_result, {ray_query.updated()}},
    {Rays, {RayQueryGenerateIntersectionKHR}, Writes, no_result, {ray_query.updated(), float32}},
    {Rays, {RayQueryProceedKHR}, Writes, boolean, {ray_query.updated()}},
    {Rays, {RayQueryGetRayTMinKHR}, Reads, float32, {query}},
    {Rays, {RayQueryGetRayFlagsKHR}, Reads, int32, {query}},
    {Rays, {RayQueryGetIntersectionCandidateAABBOpaqueKHR}, Reads, boolean, {query}},
    {Rays, {RayQueryGetWorldRayDirectionKHR, RayQueryGetWorldRayOriginKHR}, Reads, vec3, {query}},
    {Rays,
     {RayQueryGetIntersectionTypeKHR, RayQueryGetIntersectionInstanceCustomIndexKHR,
      RayQueryGetIntersectionInstanceIdKHR, RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR,
      RayQueryGetIntersectionGeometryIndexKHR, RayQueryGetIntersectionPrimitiveIndexKHR,
      RayQueryGetIntersectionClusterIdNV},
     Reads,
     int32,
     {query, which}},
    {Rays,
     {RayQueryGetIntersectionTKHR, RayQueryGetIntersectionSphereRadiusNV, RayQueryGetIntersectionLSSHitValueNV},
     Reads,
     float32,
     {query, which}},
    {Rays,
     {RayQueryGetIntersectionFrontFaceKHR, RayQueryIsSphereHitNV, RayQueryIsLSSHitNV},
     Reads,
     boolean,
     {query, which}},
    {Rays, {RayQueryGetIntersectionBarycentricsKHR}, Reads, float32.vector(2), {query, which}},
    {Rays,
     {RayQueryGetIntersectionObjectRayDirectionKHR, RayQueryGetIntersectionObjectRayOriginKHR,
      RayQueryGetIntersectionSpherePositionNV},
     Reads,
     vec3,
     {query, which}},
    {Rays,
     {RayQueryGetIntersectionObjectToWorldKHR, RayQueryGetIntersectionWorldToObjectKHR},
     Reads,
     float32.matrix(4, 3),
     {query, which}},
    {Rays, {RayQueryGetIntersectionTriangleVertexPositionsKHR}, Reads, vec3.array(3), {query, which}},
    {Rays, {RayQueryGetIntersectionLSSPositionsNV}, Reads, vec3.array(2), {query, which}},
    {Rays, {RayQueryGetIntersectionLSSRadiiNV}, Reads, float32.array(2), {query, which}},
};

}  // namespace

Table rays() { return table; }

}  // namespace spirv::rows
