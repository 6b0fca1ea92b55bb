#include "wgsl/program/usage.h"

#include <algorithm>
#include <ranges>

#include "grammar/opcodes.h"
#include "module/named_operands.h"
#include "module/sections.h"
#include "semantics/operation.h"

namespace spirv::wgsl {
namespace {

bool is_chain(Op opcode) { return opcode == Op::AccessChain || opcode == Op::InBoundsAccessChain; }

/// The pointer, image or sampler that an instruction's result is a part or a copy of; otherwise 0.
Id origin_of(const spirv::Types& types, Instruction instruction) {
  switch (instruction.opcode()) {
    case Op::Load: return types[instruction.type()].is_texture_handle() ? as<ops::Load>(instruction).pointer() : 0;
    case Op::AccessChain:
    case Op::InBoundsAccessChain: return as<ops::AccessChain>(instruction).base();
    case Op::CopyObject: return as<ops::CopyObject>(instruction).operand();
    case Op::SampledImage: return as<ops::SampledImage>(instruction).image();
    case Op::Image: return as<ops::Image>(instruction).sampled_image();
    default: return 0;
  }
}

/// Whether what is done through a parameter of this type changes how its arguments must be declared.
bool shapes_arguments(spirv::Type type) {
  const StorageClass space = type.storage_class();
  return type.is_texture_handle() || space == StorageClass::Uniform || space == StorageClass::StorageBuffer ||
         space == StorageClass::Workgroup;
}

std::uint64_t key_of(Id struct_type, std::uint32_t member) { return std::uint64_t{struct_type} << 32 | member; }

/// The last struct member that an access chain passes through, or 0.
std::uint64_t last_member_in(const Constants& constants, ops::AccessChain chain) {
  std::uint64_t member = 0;
  spirv::Type type = constants.types().of_value(chain.base()).pointee();
  for (const Id index : chain.indexes()) {
    if (type.is_struct()) member = key_of(type.id(), constants.fixed_index(index).value_or(none));
    type = constants.part_picked(type, index);
  }
  return member;
}

bool holds_resources(StorageClass space) {
  return space == StorageClass::UniformConstant || space == StorageClass::Uniform ||
         space == StorageClass::StorageBuffer || space == StorageClass::PushConstant;
}

/// The bit of `GlobalUse::members` that an access chain picks, or all of them.
std::uint32_t members_picked(const Constants& constants, Instruction user) {
  const std::span<const Id> indexes = as<ops::AccessChain>(user).indexes();
  if (!is_chain(user.opcode()) || indexes.empty()) return GlobalUse::whole;
  const std::uint64_t member = constants.fixed_index(indexes[0]).value_or(32);
  return member < 32 ? 1U << member : GlobalUse::whole;
}

}  // namespace

bool has_no_meaning(const Module& module, Instruction instruction) {
  const Op opcode = instruction.opcode();
  if (!is_extended(opcode)) return opcode == Op::Nop || is_line(opcode);
  const ExtSet set = extended_set_of(module, instruction);
  return is_non_semantic(set) || is_debug_info(set);
}

Usage::Usage(const Constants& constants, const CallGraph& calls, std::span<const EntryPoint> entry_points)
    : constants_(constants),
      types_(constants.types()),
      module_(types_.module()),
      global_index_(module_.size(), none),
      root_(module_.size(), none),
      access_(module_.size()),
      joined_to_(module_.size(), none) {
  globals_.reserve(module_.globals().size() / 2);
  for (const InstructionIndex index : module_.globals()) {
    const Op opcode = module_.opcode(index);
    if (!is_variable(opcode) && !is_constant(opcode) && opcode != Op::Undef) continue;
    global_index_[index] = globals_.size();
    globals_.emplace_back();
    if (!is_variable(opcode)) continue;
    root_[index] = index;
    globals_.back().is_resource = holds_resources(storage_class(module_[index]));
  }
  const std::span<const Function> functions = module_.functions();
  for (FunctionIndex function = 0; function < functions.size(); ++function) {
    for (const Instruction instruction : module_.instructions(functions[function])) scan(instruction, function, calls);
    named_.end_node();
  }
  std::ranges::sort(atomic_members_);
  find_entry_points(calls, entry_points);
  find_aliasing_calls(calls);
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
  const Instruction source = module_.definition(sampled_image);
  if (source.opcode() == Op::SampledImage) return as<ops::SampledImage>(source).sampler();
  const auto copied = copied_samplers_.find(sampled_image);
  return copied == copied_samplers_.end() ? sampled_image : copied->second;
}

std::span<const std::uint32_t> Usage::entry_points_of(Id resource) const {
  if (!global(resource).is_resource) return {};
  return entry_points_[global_index_[module_.index_of(resource)]];
}

bool Usage::passes_named_global(InstructionIndex call) const {
  return std::ranges::binary_search(aliasing_calls_, call);
}

void Usage::scan(Instruction instruction, FunctionIndex function, const CallGraph& calls) {
  if (has_no_meaning(module_, instruction)) return;
  const Op opcode = instruction.opcode();
  instruction.for_each_use([&](Id id) {
    const InstructionIndex index = module_.index_of(id);
    if (index == none || global_index_[index] == none) return;
    GlobalUse& use = globals_[global_index_[index]];
    if (root_[index] != none && use.user != function) named_.add(global_index_[index]);
    use.user = use.user == none || use.user == function ? function : GlobalUse::several;

    use.stages |= calls[function].stages;
    if (root_[index] != none) use.members |= members_picked(constants_, instruction);
  });
  if (opcode == Op::Variable || opcode == Op::FunctionParameter) {
    root_[instruction.index()] = instruction.index();
  } else if (const Id origin = origin_of(types_, instruction)) {
    root_[instruction.index()] = root(origin);
    if (opcode == Op::CopyObject && types_[instruction.type()].is(TypeKind::SampledImage))
      copied_samplers_.emplace(instruction.result(), sampler_of(origin));
  } else {
    scan_access(instruction);
  }
}

void Usage::scan_access(Instruction instruction) {
  if (instruction.opcode() == Op::FunctionCall) return scan_call(instruction);
  const spirv::Operation* row = find_operation(instruction.opcode());
  if (!row) return;
  // The pointer comes first, whether or not there is a result.
  if (row->topic == Topic::Atomics) return scan_atomic(instruction.argument(0));
  if (row->topic == Topic::Images) scan_image(instruction);
  if (row->effect != Effect::Writes && !is_extended(instruction.opcode())) return;
  const AppliedOperation operation(module_, instruction);
  for (std::size_t position = 0; position < operation.operands().size(); ++position) {
    const OperandRule* rule = operation.rule(position);
    if (rule && (rule->use == Use::Written || rule->use == Use::ReadAndWritten))
      add(instruction.word(operation.operands()[position]), Written);
  }
}

void Usage::scan_image(Instruction instruction) {
  const Op opcode = instruction.opcode();
  if (opcode == Op::ImageRead || opcode == Op::ImageSparseRead)
    return add(as<ops::ImageRead>(instruction).image(), ReadsTexels);
  const std::string_view name = opcode_name(opcode);
  if (!name.ends_with("plicitLod") && !name.ends_with("Gather")) return;
  const Id sampled_image = as<ops::ImageSampleImplicitLod>(instruction).sampled_image();
  const std::uint8_t access = name.contains("Dref") ? Compared : Filtered;
  add(sampled_image, access);
  add(sampler_of(sampled_image), access);
}

void Usage::scan_call(Instruction call) {
  const FunctionIndex callee = module_.find_function(as<ops::FunctionCall>(call).function());
  if (callee == none) return;
  const std::span<const Id> arguments = as<ops::FunctionCall>(call).arguments();
  std::size_t position = 0;
  for (const Instruction parameter : parameters_of(module_, module_.functions()[callee], arguments.size())) {
    const InstructionIndex source = root(arguments[position++]);
    if (source == none) continue;
    const spirv::Type type = types_[parameter.type()];
    if (global_index_[source] != none && !type.is_texture_handle()) {
      globals_[global_index_[source]].is_passed = true;
      passings_.push_back({global_index_[source], callee, call.index()});
    }
    const InstructionIndex from = representative(source);
    const InstructionIndex to = representative(parameter.index());
    if (from == to || !shapes_arguments(type)) continue;
    access_[to] |= access_[from];
    joined_to_[from] = to;
  }
}

/// The last struct member on the way from its variable to a pointer, or 0.
std::uint64_t Usage::last_member_of(Id pointer) {
  std::uint64_t member = 0;
  std::vector<Id> passed;
  for (Instruction link = module_.definition(pointer); link && member == 0;
       link = module_.definition(origin_of(types_, link))) {
    const auto [known, is_new] = last_members_.try_emplace(link.result(), 0);
    if (!is_new) {
      member = known->second;
      break;
    }
    passed.push_back(link.result());
    if (is_chain(link.opcode())) member = last_member_in(constants_, as<ops::AccessChain>(link));
  }
  for (const Id link : passed) last_members_[link] = member;
  return member;
}

void Usage::scan_atomic(Id pointer) {
  const std::uint64_t member = last_member_of(pointer);
  if (member != 0) atomic_members_.push_back(member);
  // WGSL has atomics only in memory that may be written.
  add(pointer, Written | HoldsAtomics | (member == 0 ? IsAtomic : 0));
}

void Usage::find_entry_points(const CallGraph& calls, std::span<const EntryPoint> entry_points) {
  // The last entry point that reached each function and each global.
  std::vector<std::uint32_t> function_seen(named_.size(), none);
  std::vector<std::uint32_t> global_seen(globals_.size(), none);
  std::vector<Adjacency::Pair> pairs;
  std::vector<FunctionIndex> pending;
  for (std::uint32_t entry = 0; entry < entry_points.size(); ++entry) {
    const auto reach = [&](FunctionIndex function) {
      if (function != none && std::exchange(function_seen[function], entry) != entry) pending.push_back(function);
    };
    reach(module_.find_function(entry_points[entry].function));
    while (!pending.empty()) {
      const FunctionIndex function = pending.back();
      pending.pop_back();
      for (const std::uint32_t global : named_[function]) {
        if (globals_[global].is_resource && std::exchange(global_seen[global], entry) != entry)
          pairs.push_back({global, entry});
      }
      std::ranges::for_each(calls.callees(function), reach);
    }
  }
  entry_points_ = Adjacency(globals_.size(), pairs);
}

// Each round takes as many globals as a word has bits.
void Usage::find_aliasing_calls(const CallGraph& calls) {
  // If only the caller names it, nothing but recursion leads back there.
  std::erase_if(passings_, [&](const Passing& it) { return globals_[it.global].user != GlobalUse::several; });
  std::ranges::sort(passings_, {}, &Passing::global);
  for (std::span<const Passing> rest = passings_; !rest.empty();) {
    std::vector<std::uint64_t> bit_of(globals_.size());
    std::size_t count = 0;
    for (std::uint64_t next_bit = 1; count < rest.size(); ++count) {
      std::uint64_t& bit = bit_of[rest[count].global];
      if (bit == 0) bit = std::exchange(next_bit, next_bit << 1);
      if (bit == 0) break;
    }
    std::vector<std::uint64_t> named(named_.size());
    for (FunctionIndex function = 0; function < named.size(); ++function) {
      for (const std::uint32_t global : named_[function]) named[function] |= bit_of[global];
    }
    named = calls.gather_from_callees(std::move(named));
    for (const Passing& passing : rest.first(count)) {
      if (named[passing.callee] & bit_of[passing.global]) aliasing_calls_.push_back(passing.call);
    }
    rest = rest.subspan(count);
  }
  std::ranges::sort(aliasing_calls_);
}

}  // namespace spirv::wgsl
