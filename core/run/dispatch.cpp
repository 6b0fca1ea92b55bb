#include "run/dispatch.h"

namespace spirv::run {
namespace {

Invocation unflattened(std::uint32_t index, const Invocation& size) {
  return {index % size[0], index / size[0] % size[1], index / size[0] / size[1]};
}

}  // namespace

Dispatch::Dispatch(const Program& program, const Request& request)
    : model_(program.model), extent_(request.extent), shape_(program.workgroup_size), groups_(request.extent) {
  if (!has_workgroups()) {
    const std::uint32_t rows = model_ == ExecutionModel::Vertex ? 1 : request.subgroup_size >= 16 ? 4 : 2;
    shape_ = {request.subgroup_size / rows, rows, 1};
    for (std::size_t axis = 0; axis < 3; ++axis)
      groups_[axis] = (std::uint64_t{extent_[axis]} + shape_[axis] - 1) / shape_[axis];
  }
  group_size_ = shape_[0] * shape_[1] * shape_[2];
  for (const std::uint64_t count : groups_)
    group_count_ = std::min<std::uint64_t>(group_count_ * count, most_invocations + 1);
}

Invocation Dispatch::group_id(std::uint32_t group) const { return unflattened(group, groups_); }

Invocation Dispatch::local_id(std::uint32_t index) const {
  if (model_ != ExecutionModel::Fragment) return unflattened(index, shape_);
  const std::uint32_t across = shape_[0] / 2;
  return {index / 4 % across * 2 + index % 2, index / 4 / across * 2 + index / 2 % 2, 0};
}

Invocation Dispatch::id_of(std::uint32_t invocation) const {
  const Invocation group = group_id(invocation / group_size_);
  Invocation id = local_id(invocation % group_size_);
  for (std::size_t axis = 0; axis < 3; ++axis) id[axis] += group[axis] * shape_[axis];
  return id;
}

bool Dispatch::contains(const Invocation& id) const {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (id[axis] / (has_workgroups() ? shape_[axis] : 1) >= extent_[axis]) return false;
  }
  return true;
}

std::uint32_t Dispatch::number_of(const Invocation& id) const {
  if (!contains(id) || is_too_large()) return none;
  const std::uint32_t group = (id[2] / shape_[2] * groups_[1] + id[1] / shape_[1]) * groups_[0] + id[0] / shape_[0];
  std::uint32_t invocation = group * group_size_;
  while (id_of(invocation) != id) ++invocation;
  return invocation;
}

}  // namespace spirv::run
