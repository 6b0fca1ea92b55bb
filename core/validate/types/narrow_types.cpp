#include <algorithm>

#include "module/sections.h"
#include "validate/types/codes.h"
#include "validate/types/type_rules.h"

// A shader may have 8-bit or 16-bit numbers in its buffers without being able to compute with them.

namespace spirv::validate {
namespace {

/// The capability that would lift the limit on a type, if there is one.
std::optional<Capability> lacked_capability(const Context& context, Type type) {
  if (type.contains(Trait::Float16) && !context.has(Capability::Float16)) return Capability::Float16;
  if (type.contains(Trait::Int16) && !context.has(Capability::Int16)) return Capability::Int16;
  if (type.contains(Trait::Int8) && !context.has(Capability::Int8)) return Capability::Int8;
  return std::nullopt;
}

bool may_take_storage_only(Op opcode) {
  return opcode == Op::Store || opcode == Op::CopyObject || opcode == Op::FConvert || opcode == Op::SConvert ||
         opcode == Op::UConvert;
}

void check_values(Context& context) {
  if (std::ranges::none_of(context.types().all(), [&](Type type) { return is_storage_only(context, type); })) return;
  const Module& module = context.module();
  for (const Instruction at : module) {
    if (context.is_faulted(at)) continue;
    const bool is_made_up = is_constant(at.opcode()) || at.opcode() == Op::Undef;
    if (is_made_up && is_storage_only(context, context.result_type(at))) {
      report_storage_only(context, at, context.result_type(at), "A constant or an undefined value");
      continue;
    }
    const bool converts = at.opcode() >= Op::ConvertFToU && at.opcode() <= Op::Bitcast;
    if (converts && !may_take_storage_only(at.opcode()) && is_storage_only(context, context.result_type(at))) {
      report_storage_only(context, at, context.result_type(at), "The result of any conversion but a change of width");
      continue;
    }
    if (may_take_storage_only(at.opcode()) || section_of(module, at.index()) < Section::Declarations) continue;
    for (const Operand& operand : at.operands()) {
      if (operand.category != OperandCategory::Id || !is_storage_only(context, context.type_of(at.word(operand))))
        continue;
      report_storage_only(context, at, context.type_of(at.word(operand)),
                          "An operand of anything but a store, a copy or a change of width");
      context.last().mark_word(operand.offset);
      break;
    }
  }
}

}  // namespace

bool is_storage_only(const Context& context, Type type) {
  return lacked_capability(context, type) && context.has(Capability::Shader);
}

void report_storage_only(Context& context, Instruction at, Type type, const char* what) {
  const Capability lacked = lacked_capability(context, type).value_or(Capability::Shader);
  // Where the type itself could not be declared, one message about the capability is enough.
  if (context.has_reported(lacked)) return context.forget_last();
  context
      .error(code::storage_only_type, at, "{} may not be {} without the capability {}.",
             {what, Described{type.id()}, lacked})
      .declaring(lacked);
}

void add_narrow_type_rules(Rules& rules) { rules.on_module(check_values); }

}  // namespace spirv::validate
