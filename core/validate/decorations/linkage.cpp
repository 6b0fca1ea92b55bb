#include "validate/decorations/codes.h"
#include "validate/decorations/decoration_rules.h"

namespace spirv::validate {
namespace {

Instruction linkage_of(const Context& context, Id id) {
  return annotation(context, {id}, Decoration::LinkageAttributes);
}

bool is_import(Instruction linkage) { return linkage && LinkageType{linkage.words().back()} == LinkageType::Import; }

void check_function(Context& context, const Function& function) {
  const Instruction at = context.module()[function.begin];
  const Instruction linkage = linkage_of(context, function.id);
  if (!context.is_sound(at) || is_import(linkage) == (function.block_count == 0)) return;
  if (is_import(linkage)) {
    context.error(code::wrong_linkage, at, "{} is imported, and also has a body. Export it, or remove the body.", {at})
        .related(linkage);
  } else {
    context.error(code::wrong_linkage, at, "{} has no body, so it needs LinkageAttributes with Import.", {at})
        .related(linkage);
  }
}

}  // namespace

void check_linkage(Context& context) {
  for (const Function& function : context.module().functions()) check_function(context, function);
  for (const EntryPoint& entry : context.entry_points()) {
    const Instruction linkage = linkage_of(context, entry.function);
    if (!context.is_sound(linkage)) continue;
    context
        .error(code::wrong_linkage, linkage, "{} is the entry point {}, so it cannot be imported or exported.",
               {Ref{entry.function}, Quoted{entry.name}})
        .related(context.module()[entry.instruction]);
  }
  for (const InstructionIndex index : context.module().globals()) {
    const Instruction at = context.module()[index];
    if (at.opcode() != Op::Variable || at.argument(1) == 0 || !is_import(linkage_of(context, at.result()))) continue;
    context
        .error(code::wrong_linkage, at, "{} is imported, so it cannot have the initializer {}.",
               {at, Ref{at.argument(1)}})
        .related(linkage_of(context, at.result()));
  }
}

}  // namespace spirv::validate
