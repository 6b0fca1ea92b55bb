#pragma once

#include "run/program.h"

namespace spirv::run {

/// How the invocations of a run are numbered. They run a group at a time: a workgroup, a subgroup's worth of vertices,
/// or a tile of pixels in which each four lanes are a 2x2 quad. Invocation `n` is in group `n / group_size()`.
class Dispatch {
 public:
  static constexpr std::uint32_t most_invocations = 1 << 28;

  Dispatch(const Program& program, const Request& request);

  bool has_workgroups() const { return model_ != ExecutionModel::Vertex && model_ != ExecutionModel::Fragment; }
  std::uint32_t group_size() const { return group_size_; }
  /// `most_invocations + 1` if there are more groups than that.
  std::uint32_t group_count() const { return group_count_; }
  bool is_too_large() const { return std::uint64_t{group_count_} * group_size_ > most_invocations; }

  Invocation group_id(std::uint32_t group) const;
  /// The id within its workgroup or tile.
  Invocation local_id(std::uint32_t index) const;
  /// The global id, the vertex and the instance, or the pixel.
  Invocation id_of(std::uint32_t invocation) const;
  /// False for what only fills up the last vertices or a tile at the picture's edge.
  bool contains(const Invocation& id) const;
  /// `none` for one that the run does not have.
  std::uint32_t number_of(const Invocation& id) const;

 private:
  ExecutionModel model_;
  Invocation extent_;
  Invocation shape_;
  Invocation groups_;
  std::uint32_t group_size_;
  std::uint32_t group_count_ = 1;
};

}  // namespace spirv::run
