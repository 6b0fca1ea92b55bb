#include "wgsl/program/usage.h"

#include <algorithm>

#include "grammar/opcodes.h"
#include "module/sections.h"
#include "module/types.h"

namespace spirv::wgsl {
namespace {

/// Chains and copies are followed back this far. An atomic beyond it is not marked, and so is refused.
constexpr int longest_trail = 64;

bool is_chain(Op opcode) { return opcode == Op::AccessChain || opcode == Op::InBoundsAccessChain; }

bool inherits_root(const Module& module, Instruction instruction) {
  const Op opcode = instruction.opcode();
  if (opcode == Op::Load) return is_opaque(module, module.definition(instruction.type()));
  return is_chain(opcode) || opcode == Op::CopyObject || opcode == Op::SampledImage || opcode == Op::Image;
}

/// Whether what is done through a parameter of this type changes how its arguments must be declared.
bool shapes_arguments(const Module& module, Instruction type) {
  if (is_opaque(module, type)) return true;
  const StorageClass space = storage_class(type);
  return is_pointer(type) &&
         (space == StorageClass::Uniform || space == StorageClass::StorageBuffer || space == StorageClass::Workgroup);
}

std::uint64_t key_of(Id struct_type, std::uint32_t member) { return std::uint64_t{struct_type} << 32 | member; }

/// The last struct member that an access chain passes through, or 0.
std::uint64_t last_member_in(const Module& module, Instruction chain) {
  std::uint64_t member = 0;
  Instruction type = pointee(module, type_of(module, chain.argument(0)));
  for (std::size_t at = 1; at < chain.arguments().size() && at < longest_trail; ++at) {
    const std::uint64_t index = integer_constant(module, chain.argument(at)).value_or(0);
    if (type.opcode() == Op::TypeStruct) member = key_of(type.result(), index);
    type = element_type(module, type, index);
  }
  return member;
}

}  // namespace

bool has_no_meaning(const Module& module, Instruction instruction) {
  const Op opcode = instruction.opcode();
  if (!is_extended(opcode)) return opcode == Op::Nop || is_line(opcode);
  const ExtSet set = extended_set_of(module, instruction);
  return is_non_semantic(set) || is_debug_info(set);
}

Usage::Usage(const Module& module, const CallGraph& calls)
    : module_(module),
      global_index_(module.size(), none),
      root_(module.size(), none),
      access_(module.size()),
      joined_to_(module.size(), none) {
  globals_.reserve(module.globals().size() / 2);
  for (const InstructionIndex index : module.globals()) {
    const Op opcode = module.opcode(index);
    if (!is_variable(opcode) && !is_constant(opcode) && opcode != Op::Undef) continue;
    global_index_[index] = globals_.size();
    globals_.emplace_back();
    if (is_variable(opcode)) root_[index] = index;
  }
  const std::span<const Function> functions = module.functions();
  for (FunctionIndex function = 0; function < functions.size(); ++function) {
    for (const Instruction instruction : module.instructions(functions[function])) scan(instruction, function, calls);
  }
  std::ranges::sort(atomic_members_);
  find_passed_globals(calls);
}

const GlobalUse& Usage::global(Id id) const {
  static constexpr GlobalUse unused;
  const InstructionIndex index = module_.index_of(id);
  return index == none || global_index_[index] == none ? unused : globals_[global_index_[index]];
}

InstructionIndex Usage::root(Id value) const {
  const InstructionIndex index = module_.index_of(value);
  return index == none ? none : root_[index];
}

InstructionIndex Usage::representative(InstructionIndex root) const {
  InstructionIndex top = root;
  while (joined_to_[top] != none) top = joined_to_[top];
  while (root != top) root = std::exchange(joined_to_[root], top);
  return top;
}

std::uint8_t Usage::access(Id value) const { return root(value) == none ? 0 : access_[representative(root(value))]; }

void Usage::add(Id value, std::uint8_t access) {
  if (root(value) != none) access_[representative(root(value))] |= access;
}

bool Usage::is_atomic_member(Id struct_type, std::uint32_t member) const {
  return std::ranges::binary_search(atomic_members_, key_of(struct_type, member));
}

Id Usage::sampler_of(Id sampled_image) const {
  Instruction source = module_.definition(sampled_image);
  for (int step = 0; step < longest_trail && source.opcode() == Op::CopyObject; ++step) {
    source = module_.definition(source.argument(0));
  }
  return source.opcode() == Op::SampledImage ? source.argument(1) : sampled_image;
}

void Usage::scan(Instruction instruction, FunctionIndex function, const CallGraph& calls) {
  if (has_no_meaning(module_, instruction)) return;
  const Op opcode = instruction.opcode();
  instruction.for_each_use([&](Id id) {
    const InstructionIndex index = module_.index_of(id);
    if (index == none || global_index_[index] == none) return;
    GlobalUse& use = globals_[global_index_[index]];
    use.user = use.user == none || use.user == function ? function : GlobalUse::several;
    use.entry_points |= calls[function].entry_points;
    use.stages |= calls[function].stages;
    if (root_[index] == none) return;
    const std::uint64_t member =
        is_chain(opcode) ? integer_constant(module_, instruction.argument(1)).value_or(32) : 32;
    use.members |= member < 32 ? 1U << member : GlobalUse::whole;
  });
  if (opcode == Op::Variable || opcode == Op::FunctionParameter) {
    root_[instruction.index()] = instruction.index();
  } else if (inherits_root(module_, instruction)) {
    root_[instruction.index()] = root(instruction.argument(0));
  } else {
    scan_access(instruction);
  }
}

void Usage::scan_access(Instruction instruction) {
  const Id first = instruction.argument(0);
  switch (instruction.opcode()) {
    case Op::Store:
    case Op::CopyMemory:
    case Op::ImageWrite: return add(first, Written);
    case Op::ImageRead:
    case Op::ImageSparseRead: return add(first, ReadsTexels);
    // `Modf` and `Frexp` write through their second operand.
    case Op::ExtInst: return add(instruction.argument(3), Written);
    case Op::FunctionCall: return scan_call(instruction);
    default: break;
  }
  const InstructionSpec* spec = find_instruction(instruction.opcode());
  if (spec && spec->op_class == OpClass::Atomic) return scan_atomic(first);
  if (!spec || spec->op_class != OpClass::Image) return;
  if (!spec->name.ends_with("plicitLod") && !spec->name.ends_with("Gather")) return;
  const std::uint8_t access = spec->name.contains("Dref") ? Compared : Filtered;
  add(first, access);
  add(sampler_of(first), access);
}

void Usage::scan_call(Instruction call) {
  const FunctionIndex callee = module_.find_function(call.argument(0));
  if (callee == none) return;
  std::size_t position = 0;
  for (const Instruction parameter : parameters_of(module_, module_.functions()[callee], call.arguments().size())) {
    const InstructionIndex source = root(call.argument(++position));
    if (source == none) continue;
    const Instruction type = module_.definition(parameter.type());
    if (global_index_[source] != none && !is_opaque(module_, type)) {
      RoughSet& bit = globals_[global_index_[source]].passed_as;
      if (bit == 0) bit = rough_bit(passed_count_++);
    }
    const InstructionIndex from = representative(source);
    const InstructionIndex to = representative(parameter.index());
    if (from == to || !shapes_arguments(module_, type)) continue;
    access_[to] |= access_[from];
    joined_to_[from] = to;
  }
}

void Usage::scan_atomic(Id pointer) {
  std::uint64_t member = 0;
  Instruction link = module_.definition(pointer);
  for (int step = 0; step < longest_trail && member == 0 && inherits_root(module_, link); ++step) {
    member = last_member_in(module_, link);
    link = module_.definition(link.argument(0));
  }
  if (member != 0) atomic_members_.push_back(member);
  // WGSL has atomics only in memory that may be written.
  add(pointer, Written | HoldsAtomics | (member == 0 ? IsAtomic : 0));
}

void Usage::find_passed_globals(const CallGraph& calls) {
  const std::span<const Function> functions = module_.functions();
  passed_globals_.resize(functions.size());
  if (passed_count_ == 0) return;
  for (FunctionIndex function = 0; function < functions.size(); ++function) {
    for (const Instruction instruction : module_.instructions(functions[function])) {
      if (has_no_meaning(module_, instruction)) continue;
      instruction.for_each_use([&](Id id) { passed_globals_[function] |= global(id).passed_as; });
    }
  }
  passed_globals_ = calls.gather_from_callees(std::move(passed_globals_));
}

}  // namespace spirv::wgsl
