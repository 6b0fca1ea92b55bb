#pragma once

#include <unordered_map>

#include "semantics/constants.h"
#include "wgsl/program/call_graph.h"

namespace spirv::wgsl {

/// What functions do with a variable or a parameter. WGSL puts much of this in its type.
enum Access : std::uint8_t {
  /// By `OpImageRead`. A load does not count.
  ReadsTexels = 1,
  Written = 2,
  /// Something in it is atomic.
  HoldsAtomics = 4,
  /// It is atomic itself, or an array of atomics.
  IsAtomic = 8,
  /// Sampled with a depth comparison, and without one.
  Compared = 16,
  Filtered = 32,
};

/// How the functions use one global variable or constant.
struct GlobalUse {
  static constexpr FunctionIndex several = none - 1;
  static constexpr std::uint32_t whole = UINT32_MAX;

  /// `none`, one function, or `several`.
  FunctionIndex user = none;

  std::uint8_t stages = 0;
  /// The members that access chains pick, or `whole`.
  std::uint32_t members = 0;
  /// Whether it is a buffer, a texture or a sampler.
  bool is_resource = false;
  /// Whether a call is given a pointer into it.
  bool is_passed = false;

  bool is_used() const { return user != none; }
  bool uses_member(std::uint32_t member) const { return members == whole || (member < 32 && (members >> member & 1)); }
};

/// A WGSL declaration says how its variable is used, so this scans every function before anything is declared.
class Usage {
 public:
  Usage(const Constants& constants, const CallGraph& calls, std::span<const EntryPoint> entry_points);

  /// An unused one for an id that is no global.
  const GlobalUse& global(Id id) const;
  /// The variable or parameter that a pointer, image or sampler comes from, or `none`.
  InstructionIndex root(Id value) const;
  /// One root that stands for all that must have the type of this value's root, or `none`.
  InstructionIndex family(Id value) const { return root(value) == none ? none : representative(root(value)); }
  /// The sampler of a sampled image, or the value itself if it was loaded whole.
  Id sampler_of(Id sampled_image) const;
  /// That of its root. An argument and its parameter have the same, since they need the same type.
  std::uint8_t access(Id value) const;
  std::uint8_t sampler_access(Id sampled_image) const { return access(sampler_of(sampled_image)); }
  bool is_atomic_member(Id struct_type, std::uint32_t member) const;
  /// The entry points that use a buffer, a texture or a sampler, by their numbers, in order.
  std::span<const std::uint32_t> entry_points_of(Id resource) const;
  /// Whether a call is given a pointer into a global that its function, or one that this calls, also names.
  bool passes_named_global(InstructionIndex call) const;

 private:
  /// A pointer into a global, as an argument. Globals are numbered as in `globals_`.
  struct Passing {
    std::uint32_t global;
    FunctionIndex callee;
    InstructionIndex call;
  };

  void scan(Instruction instruction, FunctionIndex function, const CallGraph& calls);
  void scan_access(Instruction instruction);
  void scan_image(Instruction instruction);
  void scan_call(Instruction call);
  void scan_atomic(Id pointer);
  std::uint64_t last_member_of(Id pointer);
  void find_entry_points(const CallGraph& calls, std::span<const EntryPoint> entry_points);
  void find_aliasing_calls(const CallGraph& calls);
  void add(Id value, std::uint8_t access);
  InstructionIndex representative(InstructionIndex root) const;

  const Constants& constants_;
  const spirv::Types& types_;
  const Module& module_;
  /// By instruction.
  std::vector<std::uint32_t> global_index_;
  std::vector<InstructionIndex> root_;
  std::vector<std::uint8_t> access_;
  /// A union-find forest over roots.
  mutable std::vector<InstructionIndex> joined_to_;

  std::vector<GlobalUse> globals_;
  /// Sorted, with the struct in the high half.
  std::vector<std::uint64_t> atomic_members_;
  /// By function: the global variables that it names, perhaps more than once.
  Adjacency named_;
  /// By global.
  Adjacency entry_points_;
  std::vector<Passing> passings_;
  /// Sorted.
  std::vector<InstructionIndex> aliasing_calls_;
  /// What earlier walks back from a pointer or a copy of a sampled image found, so that no walk is repeated.
  std::unordered_map<Id, std::uint64_t> last_members_;
  std::unordered_map<Id, Id> copied_samplers_;
};

/// Debug information and the like, which WGSL leaves out.
bool has_no_meaning(const Module& module, Instruction instruction);

}  // namespace spirv::wgsl
