#include "wgsl/declarations/built_ins.h"

#include <algorithm>

namespace spirv::wgsl {
namespace {

using enum BuiltInSpec::Source;

/// Any other that is used is reported, except for a `PointSize` of 1 and the constant `WorkgroupSize`.
constexpr BuiltInSpec built_ins[] = {
    {BuiltIn::VertexIndex, "vertex_index", Vertex, false, Scalar::Unsigned, 1},
    {BuiltIn::InstanceIndex, "instance_index", Vertex, false, Scalar::Unsigned, 1},
    {BuiltIn::BaseVertex, "base_vertex", Vertex, false, Scalar::Signed, 1, Host},
    {BuiltIn::BaseInstance, "base_instance", Vertex, false, Scalar::Signed, 1, Host},
    {BuiltIn::DrawIndex, "draw_index", Vertex, false, Scalar::Signed, 1, Host},
    {BuiltIn::Position, "position", Vertex, true, Scalar::Float, 4},
    {BuiltIn::FragCoord, "position", Fragment, false, Scalar::Float, 4},
    {BuiltIn::FrontFacing, "front_facing", Fragment, false, Scalar::Bool, 1},
    {BuiltIn::SampleId, "sample_index", Fragment, false, Scalar::Unsigned, 1},
    {BuiltIn::SampleMask, "sample_mask", Fragment, false, Scalar::Unsigned, 1},
    {BuiltIn::SampleMask, "sample_mask", Fragment, true, Scalar::Unsigned, 1},
    {BuiltIn::FragDepth, "frag_depth", Fragment, true, Scalar::Float, 1},
    {BuiltIn::LocalInvocationId, "local_invocation_id", Compute, false, Scalar::Unsigned, 3},
    {BuiltIn::LocalInvocationIndex, "local_invocation_index", Compute, false, Scalar::Unsigned, 1},
    {BuiltIn::GlobalInvocationId, "global_invocation_id", Compute, false, Scalar::Unsigned, 3},
    {BuiltIn::WorkgroupId, "workgroup_id", Compute, false, Scalar::Unsigned, 3, Uniform},
    {BuiltIn::NumWorkgroups, "num_workgroups", Compute, false, Scalar::Unsigned, 3, Uniform},
    {BuiltIn::ClipDistance, "clip_distances", Vertex, true, Scalar::Float, 0, Varying, Feature::ClipDistances},
    {BuiltIn::PrimitiveId, "primitive_index", Fragment, false, Scalar::Unsigned, 1, Varying, Feature::PrimitiveIndex},
    {BuiltIn::SubgroupLocalInvocationId, "subgroup_invocation_id", Fragment | Compute, false, Scalar::Unsigned, 1,
     Varying, Feature::Subgroups},
    {BuiltIn::SubgroupSize, "subgroup_size", Fragment, false, Scalar::Unsigned, 1, Varying, Feature::Subgroups},
    {BuiltIn::SubgroupSize, "subgroup_size", Compute, false, Scalar::Unsigned, 1, Uniform, Feature::Subgroups},
    {BuiltIn::SubgroupId, "subgroup_id", Compute, false, Scalar::Unsigned, 1, Varying, Feature::Subgroups,
     Directive::SubgroupIds},
    {BuiltIn::NumSubgroups, "num_subgroups", Compute, false, Scalar::Unsigned, 1, Uniform, Feature::Subgroups,
     Directive::SubgroupIds},
};

}  // namespace

const BuiltInSpec* find_built_in(BuiltIn built_in, std::uint8_t stage, bool is_output) {
  const BuiltInSpec* found = std::ranges::find_if(built_ins, [&](const BuiltInSpec& row) {
    return row.built_in == built_in && (row.stages & stage) && row.is_output == is_output;
  });
  return found == std::end(built_ins) ? nullptr : found;
}

}  // namespace spirv::wgsl
