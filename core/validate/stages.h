#pragma once

#include <string>

#include "analysis/facts.h"

namespace spirv::validate {

/// A set of execution models.
using Stages = std::uint32_t;

namespace stage {
inline constexpr Stages vertex = 1 << 0;
inline constexpr Stages tessellation_control = 1 << 1;
inline constexpr Stages tessellation_evaluation = 1 << 2;
inline constexpr Stages geometry = 1 << 3;
inline constexpr Stages fragment = 1 << 4;
inline constexpr Stages compute = 1 << 5;
inline constexpr Stages kernel = 1 << 6;
inline constexpr Stages task_nv = 1 << 7;
inline constexpr Stages mesh_nv = 1 << 8;
inline constexpr Stages ray_generation = 1 << 9;
inline constexpr Stages intersection = 1 << 10;
inline constexpr Stages any_hit = 1 << 11;
inline constexpr Stages closest_hit = 1 << 12;
inline constexpr Stages miss = 1 << 13;
inline constexpr Stages callable = 1 << 14;
inline constexpr Stages task_ext = 1 << 15;
inline constexpr Stages mesh_ext = 1 << 16;

inline constexpr Stages tessellation = tessellation_control | tessellation_evaluation;
inline constexpr Stages task = task_nv | task_ext;
inline constexpr Stages mesh = mesh_nv | mesh_ext;
inline constexpr Stages ray_tracing = ray_generation | intersection | any_hit | closest_hit | miss | callable;
inline constexpr Stages all = (1 << 17) - 1;
}  // namespace stage

/// Empty for a model that the grammar does not have.
Stages stage_of(ExecutionModel model);
/// For a sentence: "Fragment, GLCompute or MeshEXT".
std::string stage_names(Stages stages);

/// Which entry points reach each function and global variable, through any depth of calls. A question costs one walk of
/// the module when it is first asked, however many entry points there are, and nothing after that.
class Callers {
 public:
  explicit Callers(const Facts& facts);

  /// In all three, `instruction` is one inside a function, or a global variable.
  Stages stages(Instruction instruction) const;
  /// An entry point that reaches the instruction, of those that `is_chosen(entry)` picks, or null. `key` stands for the
  /// choice, so that equal keys share a walk.
  template <typename Choose>
  const EntryPoint* find(Instruction instruction, std::uint64_t key, Choose is_chosen) {
    if (!select(key)) {
      std::vector<bool> chosen;
      for (const EntryPoint& entry : facts_.entry_points()) chosen.push_back(is_chosen(entry));
      walk(key, chosen);
    }
    return entry_reaching(instruction);
  }
  /// After `find`: the calls from that entry point's function to the instruction's. A long chain keeps its end.
  std::vector<Id> path(Instruction instruction) const;

 private:
  struct Visit {
    std::uint32_t entry = none;
    DeclarationIndex from = none;
  };
  struct Walk {
    std::uint64_t key;
    std::vector<Visit> visits;
  };

  DeclarationIndex node_of(Instruction instruction) const;
  bool select(std::uint64_t key);
  void walk(std::uint64_t key, const std::vector<bool>& chosen);
  const EntryPoint* entry_reaching(Instruction instruction) const;

  const Facts& facts_;
  /// What each function calls and names, as nodes of the declaration graph. Debug information is left out.
  Adjacency graph_;
  std::vector<Stages> stages_;
  std::vector<Walk> walks_;
  std::size_t selected_ = 0;
};

}  // namespace spirv::validate
