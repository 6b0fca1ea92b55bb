#pragma once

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
  RoughSet entry_points = 0;
  std::uint8_t stages = 0;
  /// The members that access chains pick, or `whole`.
  std::uint32_t members = 0;
  /// Its bit in `Usage::passed_globals_in`, if a call is given a pointer into it.
  RoughSet passed_as = 0;

  bool is_used() const { return user != none; }
  bool uses_member(std::uint32_t member) const { return members == whole || (member < 32 && (members >> member & 1)); }
};

/// One scan of every function, for what declarations have to know in advance.
class Usage {
 public:
  Usage(const Module& module, const CallGraph& calls);

  /// An unused one for an id that is no global.
  const GlobalUse& global(Id id) const;
  /// The variable or parameter that a pointer, image or sampler comes from, or `none`.
  InstructionIndex root(Id value) const;
  /// That of its root. An argument and its parameter have the same, since they need the same type.
  std::uint8_t access(Id value) const;
  std::uint8_t sampler_access(Id sampled_image) const { return access(sampler_of(sampled_image)); }
  bool is_atomic_member(Id struct_type, std::uint32_t member) const;
  /// Of the globals that are passed by pointer anywhere, those that a function or its callees mention.
  RoughSet passed_globals_in(FunctionIndex function) const { return passed_globals_[function]; }

 private:
  void scan(Instruction instruction, FunctionIndex function, const CallGraph& calls);
  void scan_access(Instruction instruction);
  void scan_call(Instruction call);
  void scan_atomic(Id pointer);
  void find_passed_globals(const CallGraph& calls);
  void add(Id value, std::uint8_t access);
  Id sampler_of(Id sampled_image) const;
  InstructionIndex representative(InstructionIndex root) const;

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
  std::vector<RoughSet> passed_globals_;
  std::size_t passed_count_ = 0;
};

/// Debug information and the like, which WGSL leaves out.
bool has_no_meaning(const Module& module, Instruction instruction);

}  // namespace spirv::wgsl
