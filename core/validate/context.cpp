#include "validate/context.h"

#include <algorithm>

#include "grammar/requirements.h"
#include "module/sections.h"
#include "validate/wording.h"

namespace spirv::validate {
namespace {

template <typename Enum>
std::uint64_t key_of(Id id, Enum value) {
  return std::uint64_t{id} << 32 | std::to_underlying(value);
}

/// What a message calls an instruction: its opcode, or its name in an extended set.
Term operation_name(const Module& module, Instruction at) {
  if (!is_extended(at.opcode())) return at.opcode();
  const InstructionSpec* spec = find_instruction(module.extended_set(at.argument(0)), at.argument(1));
  return spec ? Term(spec->name) : Term(at.opcode());
}

/// The keys of `Callers::find`: the kind of choice is in the top bits, and the rest tells choices of one kind apart.
constexpr std::uint64_t by_stages = std::uint64_t{1} << 62;
constexpr std::uint64_t by_modes = std::uint64_t{1} << 63;

}  // namespace

Context::Context(const Facts& facts, const ValidationOptions& options)
    : Report(facts, options),
      module_(facts.module()),
      annotations_(facts.annotations()),
      types_(facts.types()),
      capabilities_(kind_spec(OperandKind::Capability).enumerants.back().value + 1),
      has_block_(types_.all().size()),
      doubts_(module_.size()) {
  // What is out of its place still counts, since its place has a diagnostic of its own.
  for (const Instruction instruction : module_) {
    switch (instruction.opcode()) {
      case Op::Capability: declare(Capability{instruction.argument(0)}); break;
      case Op::ConditionalCapabilityINTEL: declare(Capability{instruction.argument(1)}); break;
      case Op::Extension: extensions_.push_back(instruction.string_at(1)); break;
      case Op::ConditionalExtensionINTEL: extensions_.push_back(instruction.string_at(2)); break;
      case Op::MemoryModel:
        addressing_model_ = AddressingModel{instruction.argument(0)};
        memory_model_ = MemoryModel{instruction.argument(1)};
        break;
      case Op::SamplerImageAddressingModeNV: handle_size_ = instruction.argument(0) / 8; break;
      case Op::GraphARM: graphs_.push_back(instruction.index()); break;
      case Op::ExecutionMode:
      case Op::ExecutionModeId:
        modes_.emplace_back(key_of(instruction.argument(0), ExecutionMode{instruction.argument(1)}),
                            instruction.index());
        break;
      default: break;
    }
  }
  std::ranges::sort(extensions_);
  std::ranges::sort(modes_);
  for (const Type type : types_.all()) {
    const auto unlike = std::ranges::find_if(type.members(), [&](Type member) { return member != type.members()[0]; });
    like_members_.push_back(unlike - type.members().begin());
    has_block_[type.index()] =
        type.is_struct() && (annotations_.has(type.id(), Decoration::Block) ||
                             std::ranges::any_of(type.members(), [&](Type member) { return has_block(member); }));
    for (std::uint32_t member = 0; member < type.members().size(); ++member) {
      for (const AppliedDecoration& applied : annotations_.decorations(type.id(), member)) {
        member_decorations_.push_back(key_of(type.id(), applied.kind));
      }
    }
  }
  std::ranges::sort(member_decorations_);
}

bool Context::has_on_member(Type type, Decoration kind) const {
  return std::ranges::binary_search(member_decorations_, key_of(type.id(), kind));
}

void Context::declare(Capability capability) {
  const Enumerant* enumerant = find_enumerant(OperandKind::Capability, std::to_underlying(capability));
  has_newer_capability_ |= !enumerant && may_be_newer_extension(std::to_underlying(capability));
  if (!enumerant || has(capability)) return;
  capabilities_[enumerant->value] = true;
  for (const Capability implied : requirements_of(*enumerant).capabilities) declare(implied);
}

bool Context::has_any(std::initializer_list<Capability> capabilities) const {
  return std::ranges::any_of(capabilities, [&](Capability one) { return has(one); });
}

bool Context::has_extension(std::string_view name) const { return std::ranges::binary_search(extensions_, name); }

bool Context::wrong_operand(Instruction at, Id value, const char* role, const char* wanted) {
  error(code::operand_type, at, "The {} {} is {}, where {} needs {}.",
        {role, Ref{value}, Described{value}, operation_name(module_, at), wanted});
  return false;
}

bool Context::wrong_result(Instruction at, const char* wanted) {
  error(code::result_type, at, "The result type of {} is {}, where {} gives {}.",
        {at, Described{at.type()}, operation_name(module_, at), wanted})
      .mark_result_type();
  return false;
}

bool Context::wrong_type(Instruction at, Id value, const char* role, Id type, const char* whose) {
  error(code::operand_type, at, "The {} {} is {}, where {} needs {}, which is {}.{}",
        {role, Ref{value}, Described{value}, operation_name(module_, at), whose, Described{type},
         Difference{type_id(value), type}});
  return false;
}

bool Context::wrong_result_type(Instruction at, Id type, const char* whose) {
  error(code::result_type, at, "The result type of {} is {}, where {} gives {}, which is {}.{}",
        {at, Described{at.type()}, operation_name(module_, at), whose, Described{type}, Difference{at.type(), type}})
      .mark_result_type();
  return false;
}

bool Context::expect_constant(Instruction at, Id value, const char* role) {
  if (is_constant(definition(value).opcode())) return true;
  error(code::not_constant, at, "The {} {} comes from an {}, where {} needs a constant.",
        {role, Ref{value}, definition(value).opcode(), operation_name(module_, at)});
  return false;
}

bool Context::can_declare(Capability capability) const {
  const Requirements& needs = requirements_of(*find_enumerant(OperandKind::Capability, std::to_underlying(capability)));
  if (has(capability)) return true;
  if (needs.first_version > module_.header().version && needs.extensions.empty()) return false;
  switch (capability) {
    case Capability::Shader: return !has(Capability::Kernel);
    case Capability::Kernel:
    case Capability::Addresses: return !has(Capability::Shader);
    case Capability::VulkanMemoryModel: return memory_model_ == MemoryModel::Vulkan;
    default: return std::ranges::all_of(needs.capabilities, [&](Capability implied) { return can_declare(implied); });
  }
}

void Context::note_reported(Capability missing) {
  reported_capabilities_.push_back(missing);
  const Enumerant& enumerant = *find_enumerant(OperandKind::Capability, std::to_underlying(missing));
  for (const Capability implied : requirements_of(enumerant).capabilities) {
    if (!has(implied)) note_reported(implied);
  }
}

bool Context::missing_capability(std::span<const Capability> any_of, Instruction at, Term what) {
  forget_last();
  for (const Capability capability : any_of) {
    if (has_reported(capability)) return false;
  }
  note_reported(any_of[0]);
  std::vector<std::string_view> names;
  for (const Capability capability : any_of) {
    names.push_back(enumerant_name(OperandKind::Capability, std::to_underlying(capability)));
  }
  const Finding finding =
      error(code::missing_capability, at, "{} needs the capability {}, which is not declared.", {what, either(names)});
  if (has_newer_capability_) {
    finding.as_warning().append(" A capability that is newer than this tool may allow it too.");
    return false;
  }
  // Where several would do, the choice is the author's.
  if (any_of.size() == 1 && can_declare(any_of[0])) finding.declaring(any_of[0]);
  return false;
}

bool Context::require_any(std::span<const Capability> capabilities, Instruction at, Term what) {
  return capabilities.empty() || std::ranges::any_of(capabilities, [&](Capability one) { return has(one); }) ||
         missing_capability(capabilities, at, what);
}

bool Context::require_extension(std::string_view name, Instruction at, Term what) {
  if (has_extension(name)) return true;
  forget_last();
  if (std::ranges::contains(reported_extensions_, name)) return false;
  reported_extensions_.push_back(name);
  error(code::missing_extension, at, "{} needs the extension {}, which is not declared.", {what, name}).declaring(name);
  return false;
}

std::vector<Instruction> Context::entry_points_naming(Id id) const {
  std::vector<Instruction> found;
  for (const InstructionIndex user : facts_.users(id)) {
    if (section_of(module_, user) > Section::EntryPoints) break;
    if (module_.opcode(user) == Op::EntryPoint) found.push_back(module_[user]);
  }
  return found;
}

Instruction Context::mode(Id function, ExecutionMode mode) const {
  const std::uint64_t key = key_of(function, mode);
  const auto found = std::ranges::lower_bound(modes_, std::pair{key, InstructionIndex{0}});
  return found != modes_.end() && found->first == key ? module_[found->second] : Instruction();
}

Instruction Context::graph_around(Instruction at) const {
  const auto after = std::ranges::upper_bound(graphs_, at.index());
  return !at || after == graphs_.begin() ? Instruction() : module_[*std::prev(after)];
}

Callers& Context::callers() {
  if (!callers_) callers_.emplace(facts_);
  return *callers_;
}

const EntryPoint* Context::entry_reaching(Instruction at, Stages stages) {
  if ((stages_reaching(at) & stages) == 0) return nullptr;
  return callers().find(at, by_stages | stages,
                        [&](const EntryPoint& entry) { return (stage_of(entry.model) & stages) != 0; });
}

const EntryPoint* Context::entry_reaching(Instruction at, bool (*test)(const Context&, const EntryPoint&)) {
  return callers().find(at, reinterpret_cast<std::uintptr_t>(test),
                        [&](const EntryPoint& entry) { return test(*this, entry); });
}

Finding Context::explain_reach(Instruction at, const EntryPoint& entry) {
  if (!last()) return {};
  const std::vector<Id> calls = callers().path(at);
  const Finding finding = last().related(module_[entry.instruction]);
  if (calls.size() < 2) return finding.append(" It is in the {} entry point {}.", {entry.model, Quoted{entry.name}});
  return finding.path(calls).append(" The {} entry point {} reaches it: {}.",
                                    {entry.model, Quoted{entry.name}, Path{calls}});
}

Finding Context::limit_to_stages(Instruction at, Stages allowed, Term what) {
  const EntryPoint* entry = entry_reaching(at, stage::all & ~allowed);
  if (!entry) return {};
  if (std::popcount(allowed) > std::popcount(stage::all & ~allowed) + 4) {
    error(code::wrong_stage, at, "{} is not for the {} stage.", {what, entry->model});
  } else {
    error(code::wrong_stage, at, "{} is only for the {} stage.", {what, stage_names(allowed)});
  }
  return explain_reach(at, *entry);
}

Finding Context::require_mode(Instruction at, Stages stages, std::initializer_list<ExecutionMode> any_of, Term what) {
  if ((stages_reaching(at) & stages) == 0) return {};
  std::uint64_t modes_hash = 0;
  std::vector<std::string_view> names;
  for (const ExecutionMode one : any_of) {
    modes_hash = modes_hash * 8191 + std::to_underlying(one) + 1;
    names.push_back(enumerant_name(OperandKind::ExecutionMode, std::to_underlying(one)));
  }
  const EntryPoint* entry = callers().find(at, by_modes | modes_hash << 20 | stages, [&](const EntryPoint& entry) {
    return (stage_of(entry.model) & stages) != 0 &&
           std::ranges::none_of(any_of, [&](ExecutionMode one) { return static_cast<bool>(mode(entry, one)); });
  });
  if (!entry) return {};
  error(code::missing_execution_mode, at, "{} needs the execution mode {}.", {what, either(names)});
  return explain_reach(at, *entry);
}

void Context::set_unsound(Instruction instruction) {
  doubts_[instruction.index()] |= unsound;
  const bool keeps_type = module_.block_of(instruction.index()) && is_trusted(instruction.type()) &&
                          result_type(instruction) && !is_variable(instruction.opcode());
  if (!keeps_type && instruction.opcode() != Op::Label) distrust(instruction);
}

void Context::distrust(Instruction instruction) {
  if (instruction.result() == 0) return;
  doubts_[instruction.index()] |= untrusted;
  has_distrust_ = true;
}

}  // namespace spirv::validate
