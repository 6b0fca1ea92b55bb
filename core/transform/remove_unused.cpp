#include <algorithm>

#include "grammar/opcodes.h"
#include "module/named_operands.h"
#include "module/sections.h"
#include "transform/continuations.h"
#include "transform/debug_info.h"
#include "transform/liveness.h"
#include "transform/mentions.h"
#include "transform/pass.h"
#include "transform/unexplained.h"

namespace spirv {
namespace {

namespace why {
constexpr ReasonCode exported{"kept: it is exported, so another module may use it"};
constexpr ReasonCode workgroup_size{"kept: a WorkgroupSize constant sets the size of the workgroup without being used"};
constexpr ReasonCode set_by_host{"kept: the host may set it, and OpenCL refuses to set a constant that is not there"};
constexpr ReasonCode used_outside{"kept: its decoration says that it is used from outside the module"};
constexpr ReasonCode ray_data{"kept: ray tracing stages pass data through it without naming it"};
constexpr ReasonCode clears_shared_memory{
    "kept: its initializer may clear memory that other Workgroup variables share"};
constexpr ReasonCode listed{"kept: an entry point lists it, and the neighbouring stage may need it"};
constexpr ReasonCode named{"kept: {} names it"};
constexpr ReasonCode empty_group{"removed: nothing that stays belongs to this group"};
constexpr ReasonCode unreached{"removed: no entry point or export reaches it"};
constexpr ReasonCode detached{"now names DebugInfoNone: {}, which it describes, is removed"};
}  // namespace why

bool is_removable(const Module& module, Instruction instruction) {
  const Op opcode = instruction.opcode();
  const bool is_declaration = opcode == Op::Function || opcode == Op::Undef || opcode == Op::DecorationGroup ||
                              is_variable(opcode) || is_type_declaration(opcode) || is_constant(opcode);
  return is_declaration && module.index_of(instruction.result()) == instruction.index();
}

/// Why a declaration has a meaning even though nothing uses it, or nothing.
Reason meaning_of_decorations(const Facts& facts, Instruction declaration, bool is_kernel) {
  if (declaration.opcode() == Op::DecorationGroup) return {};
  for (const AppliedDecoration& decoration : facts.annotations().decorations(declaration.result())) {
    const LinkageType linkage{facts.module()[decoration.instruction].words().back()};
    if (decoration.kind == Decoration::LinkageAttributes && linkage != LinkageType::Import) {
      return why::exported;
    }
    if (decoration.kind == Decoration::BuiltIn && is_constant(declaration.opcode())) {
      return why::workgroup_size;
    }
    if (decoration.kind == Decoration::SpecId && is_kernel) {
      return why::set_by_host;
    }
    if (decoration.kind == Decoration::HostAccessINTEL || decoration.kind == Decoration::ReferencedIndirectlyINTEL) {
      return why::used_outside;
    }
  }
  return {};
}

Reason meaning_of_variable(Instruction variable, bool is_listed, bool workgroup_memory_overlaps) {
  using enum StorageClass;
  switch (storage_class(variable)) {
    // OpTraceNV and OpExecuteCallableNV name these by location, and not by id.
    case RayPayloadKHR:
    case CallableDataKHR:
    case HitObjectAttributeNV:
    case IncomingRayPayloadKHR:
    case IncomingCallableDataKHR:
    case HitAttributeKHR: return why::ray_data;
    case Workgroup:
      return is_listed && workgroup_memory_overlaps && as<ops::Variable>(variable).has_initializer()
                 ? why::clears_shared_memory
                 : Reason();
    case Private:
    case Uniform:
    case UniformConstant:
    case StorageBuffer:
    case PushConstant:
    case CrossWorkgroup: return {};
    default: return is_listed ? why::listed : Reason();
  }
}

class Remover {
 public:
  explicit Remover(const Facts& facts)
      : facts_(facts), module_(facts.module()), edits_(module_), liveness_(module_), is_listed_(module_.size()) {}

  Outcome run() && {
    for (const InstructionIndex index : module_.globals()) {
      if (is_removable(module_, module_[index])) declarations_.push_back(index);
    }
    for (const Function& function : module_.functions()) {
      if (is_removable(module_, module_[function.begin])) {
        declarations_.push_back(function.begin);
      } else {
        liveness_.keep(function.begin);
      }
    }
    keep_entry_points();
    keep_what_has_meaning();
    keep_what_others_name();
    for (const InstructionIndex index : declarations_) {
      if (!liveness_.is_live(index)) remove(index);
    }
    detach_descriptions();
    drop_stale_mentions(edits_);
    return {std::move(decisions_), edits_.commit()};
  }

 private:
  void keep_entry_points() {
    for (const InstructionIndex index : module_.globals()) {
      const Instruction instruction = module_[index];
      if (instruction.opcode() == Op::EntryPoint) {
        liveness_.keep(module_.index_of(as<ops::EntryPoint>(instruction).entry_point()));
        for (std::size_t at = interface_offset(instruction); at < instruction.words().size(); ++at) {
          const InstructionIndex listed = module_.index_of(instruction.word(at));
          if (listed != none) is_listed_[listed] = true;
        }
      } else if (section_of(module_, index) <= Section::ExecutionModes) {
        liveness_.keep(index);
      }
    }
  }

  void keep_what_has_meaning() {
    const bool is_kernel = declares_capability(module_, Capability::Kernel);
    const bool overlaps = declares_capability(module_, Capability::WorkgroupMemoryExplicitLayoutKHR);
    for (const InstructionIndex index : declarations_) {
      if (liveness_.is_live(index)) continue;
      const Instruction declaration = module_[index];
      Reason meaning = meaning_of_decorations(facts_, declaration, is_kernel);
      if (!meaning && is_variable(declaration.opcode())) {
        meaning = meaning_of_variable(declaration, is_listed_[index], overlaps);
      }
      if (!meaning) continue;
      decisions_.push_back(unchanged(declaration, meaning));
      liveness_.keep(index);
    }
  }

  /// Debug information, reflection data and whatever else this pass does not remove keep what they name. The exception
  /// is the variable or function that debug information describes, since it can describe one that is gone.
  void keep_what_others_name() {
    for (const InstructionIndex index : module_.globals()) {
      const Instruction user = module_[index];
      const Section section = section_of(module_, index);
      const bool only_mentions = section == Section::Names || section == Section::Annotations ||
                                 user.opcode() == Op::TypeForwardPointer || is_line(user.opcode()) ||
                                 is_continuation(module_, index);
      if (section <= Section::ExecutionModes || only_mentions || is_removable(module_, user)) continue;
      const Id described = detachable_id(user);
      if (described != 0) descriptions_.push_back(index);
      for (const Operand& operand : user.operands()) {
        const Instruction named = operand.is_id() ? module_.definition(user.word(operand)) : Instruction();
        if (!named || !is_removable(module_, named) || liveness_.is_live(named.index())) continue;
        if (named.result() == described && operand.offset == described_word(module_, user)) continue;
        if (is_variable(named.opcode()) || named.opcode() == Op::Function) {
          decisions_.push_back(unchanged(named, Reason(why::named, {InstructionAt{index}})));
        }
        liveness_.keep(named.index());
      }
      liveness_.keep(index);
    }
  }

  Id detachable_id(Instruction description) {
    // Each of the three sets may need a DebugInfoNone.
    const std::size_t word = described_word(module_, description);
    if (word == 0 || edits_.ids_left() < 3) return 0;
    const Instruction described = module_.definition(description.word(word));
    return is_variable(described.opcode()) || described.opcode() == Op::Function ? described.result() : 0;
  }

  void remove(InstructionIndex index) {
    for (const Instruction part : liveness_.kept_with(index)) edits_.remove(part.index());
    decisions_.push_back(
        changed(module_[index], module_.opcode(index) == Op::DecorationGroup ? why::empty_group : why::unreached));
  }

  void detach_descriptions() {
    SharedDebugInstruction info_none(edits_, ShaderDebugOp::DebugInfoNone);
    for (const InstructionIndex index : descriptions_) {
      const Instruction description = module_[index];
      const std::size_t word = described_word(module_, description);
      if (!edits_.is_removed(module_.index_of(description.word(word)))) continue;
      edits_.set_word(index, word, info_none.get(description, index));
      decisions_.push_back(changed(description, Reason(why::detached, {Ref{description.word(word)}})));
    }
  }

  const Facts& facts_;
  const Module& module_;
  Edits edits_;
  Liveness liveness_;
  std::vector<bool> is_listed_;
  std::vector<InstructionIndex> declarations_;
  std::vector<InstructionIndex> descriptions_;
  std::vector<Decision> decisions_;
};

}  // namespace

Result<Outcome> remove_unused(const Facts& facts) {
  if (auto refusal = Unexplained(facts.module()).refuse_if_any()) return std::unexpected(std::move(*refusal));
  return Remover(facts).run();
}

}  // namespace spirv
