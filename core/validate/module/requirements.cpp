#include "grammar/requirements.h"

#include <algorithm>

#include "validate/module/codes.h"
#include "validate/module/module_rules.h"
#include "validate/wording.h"

namespace spirv::validate {
namespace {

Word minor_of(Word version) { return version >> 8 & 0xff; }

/// Each row of requirements is settled once, and if it is not met it is reported where it is first needed.
class RequirementCheck {
 public:
  explicit RequirementCheck(Context& context) : context_(context), version_(context.module().header().version) {}

  void run() {
    for (const Instruction instruction : context_.module()) {
      const InstructionSpec* spec = find_instruction(instruction.opcode());
      if (!spec) continue;
      if (spec->requirements != 0 && is_first_need(spec->requirements, 0)) check_opcode(instruction, *spec);
      for (const Operand& operand : instruction.operands()) {
        if (operand.category >= OperandCategory::Enum) check_operand(instruction, operand);
      }
    }
  }

 private:
  /// Opcodes, capabilities and other enumerants read a row in different ways, so `reading` keeps them apart.
  bool is_first_need(std::size_t row, std::size_t reading) {
    const std::size_t slot = row * 3 + reading;
    if (slot >= is_settled_.size()) is_settled_.resize(slot + 256);
    return !std::exchange(is_settled_[slot], std::uint8_t{1});
  }

  void check_opcode(Instruction at, const InstructionSpec& spec) {
    const Requirements& needs = requirements_of(spec);
    const bool is_amd_group = at.opcode() >= Op::GroupIAddNonUniformAMD && at.opcode() <= Op::GroupSMaxNonUniformAMD;
    if (is_amd_group && has_amd_ballot()) return;
    if (!context_.require_any(needs.capabilities, at, at.opcode()) || is_removed(at, needs, at.opcode())) return;
    // A capability has a version of its own, which covers what it enables. Shader is older than any.
    if (needs.capabilities.empty() || at.opcode() == Op::TerminateInvocation) check_version(at, needs, at.opcode());
  }

  void check_operand(Instruction at, const Operand& operand) {
    const Word value = at.word(operand);
    if (operand.category == OperandCategory::Enum) {
      check_enumerant(at, operand, value);
    } else if (operand.category == OperandCategory::Mask) {
      for (Word rest = value; rest != 0; rest &= rest - 1) check_enumerant(at, operand, rest & -rest);
    } else if (operand.category == OperandCategory::ExtendedInstruction) {
      const InstructionSpec* spec = find_instruction(context_.module().extended_set(at.argument(0)), value);
      if (spec && spec->requirements != 0) context_.require_any(requirements_of(*spec).capabilities, at, spec->name);
    }
  }

  bool has_amd_ballot() const { return context_.has_extension("SPV_AMD_shader_ballot"); }

  bool is_exempt(OperandKind kind, Word value) const {
    if (kind == OperandKind::GroupOperation) {
      return GroupOperation{value} <= GroupOperation::ExclusiveScan && has_amd_ballot();
    }
    // Compilers declare these in every gl_PerVertex, so it is their use that needs the capability.
    return kind == OperandKind::BuiltIn &&
           (BuiltIn{value} == BuiltIn::ClipDistance || BuiltIn{value} == BuiltIn::CullDistance ||
            BuiltIn{value} == BuiltIn::PointSize);
  }

  void check_enumerant(Instruction at, const Operand& operand, Word value) {
    const Enumerant* enumerant = find_enumerant(operand.kind, value);
    if (!enumerant || enumerant->requirements == 0 || is_exempt(operand.kind, value)) return;
    const bool is_capability = operand.kind == OperandKind::Capability;
    if (!is_first_need(enumerant->requirements, is_capability ? 1 : 2)) return;
    const Requirements& needs = requirements_of(*enumerant);
    const std::string what = sentence("The {} {}", {kind_spec(operand.kind).name, enumerant->name});
    const bool is_met =
        (is_capability || context_.require_any(needs.capabilities, at, what)) && !is_removed(at, needs, what) &&
        ((needs.first_version == no_version && needs.extensions.empty()) || check_version(at, needs, what));
    if (!is_met) context_.last().mark_word(operand.offset);
  }

  bool is_removed(Instruction at, const Requirements& needs, Term what) {
    if (version_ <= needs.last_version) return false;
    context_.error(code::removed_from_version, at, "{} was removed after SPIR-V 1.{}, and this module is 1.{}.",
                   {what, minor_of(needs.last_version), minor_of(version_)});
    return true;
  }

  bool check_version(Instruction at, const Requirements& needs, Term what) {
    // A version that is out of range has its own diagnostic.
    if (version_ >= needs.first_version || version_ < version_word(1, 0)) return true;
    std::vector<std::string_view> names;
    for (const ExtensionIndex extension : needs.extensions) names.push_back(known_extensions()[extension]);
    if (std::ranges::any_of(names, [&](std::string_view name) { return context_.has_extension(name); })) return true;
    if (names.empty()) {
      context_.error(code::needs_newer_version, at,
                     needs.first_version == no_version ? "{} is reserved, and is in no version of SPIR-V."
                                                       : "{} needs SPIR-V 1.{}, and this module is 1.{}.",
                     {what, minor_of(needs.first_version), minor_of(version_)});
      return false;
    }
    // Several extensions that provide one thing are a vendor's and Khronos's later edition of it.
    const auto khronos = std::ranges::find_if(names, [](std::string_view name) { return name.starts_with("SPV_KHR"); });
    context_.require_extension(khronos == names.end() ? names[0] : *khronos, at, what);
    if (names.size() > 1) context_.last().append(" Any of {} would do.", {either(names)});
    if (needs.first_version != no_version) {
      context_.last().append(" From SPIR-V 1.{} it needs none.", {minor_of(needs.first_version)});
    }
    return false;
  }

  Context& context_;
  Word version_;
  std::vector<std::uint8_t> is_settled_;
};

}  // namespace

void check_requirements(Context& context) { RequirementCheck(context).run(); }

}  // namespace spirv::validate
