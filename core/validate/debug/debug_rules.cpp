#include "validate/debug/debug_rules.h"

#include <algorithm>
#include <charconv>

#include "module/sections.h"
#include "validate/debug/codes.h"
#include "validate/debug/source_positions.h"

namespace spirv::validate {
namespace {

void check_line(Context& context, Instruction at) {
  const Instruction file = context.definition(at.argument(0));
  if (file.opcode() == Op::String) return;
  context.error(code::debug_operand, at, "The File of OpLine has to be an OpString, and {} is an {}.",
                {file, file.opcode()});
}

void check_source(Context& context, Instruction at) {
  const Instruction file = context.definition(at.argument(2));
  if (!file || (file.opcode() == Op::String && file.index() < at.index())) return;
  context.error(code::debug_operand, at,
                "The File of OpSource has to be an OpString that comes before it, and {} is not.", {file});
}

/// What describes code stands in a function, and the rest of debug information among the declarations.
void check_debug_place(Context& context, Instruction at) {
  const Module& module = context.module();
  const ExtSet set = module.extended_set(at.argument(0));
  if (!is_debug_info(set)) return;
  const InstructionSpec* spec = find_instruction(set, at.argument(1));
  if (!spec) return;
  using enum ShaderDebugOp;
  const ShaderDebugOp opcode{at.argument(1)};
  const bool describes_code = is_debug_marker(module, at) || opcode == DebugDeclare || opcode == DebugValue ||
                              opcode == DebugFunctionDefinition;
  if (describes_code && module.function_of(at.index()) == none) {
    context.error(code::misplaced_debug, at, "This {} describes code, so it has to be in a function.", {spec->name});
  } else if (!describes_code && at.index() > end_of_declarations(module)) {
    context.error(code::misplaced_debug, at, "This {} is a declaration, so it has to come before the functions.",
                  {spec->name});
  }
}

/// The order of declarations reports one global that names a later one, and dominance covers one function.
void check_named_code(Context& context, Instruction at) {
  const Module& module = context.module();
  const ExtSet set = module.extended_set(at.argument(0));
  if (!is_non_semantic(set) && !is_debug_info(set)) return;
  // The older sets describe a function ahead of its definition, also as a member of a class.
  const ShaderDebugOp opcode{at.argument(1)};
  if (!is_non_semantic(set) && (opcode == ShaderDebugOp::DebugFunction || opcode == ShaderDebugOp::DebugTypeComposite))
    return;
  const FunctionIndex home = module.function_of(at.index());
  at.for_each_use([&](Id id) {
    const Instruction named = context.definition(id);
    if (named.index() < at.index() || named.index() < end_of_declarations(module)) return;
    if (home != none && module.function_of(named.index()) == home && named.opcode() != Op::Label) return;
    context.error(code::misplaced_debug, at, "{} names {}, so it has to come after that.", {at, named});
  });
}

void check_forward_references(Context& context, Instruction at) {
  const Module& module = context.module();
  const auto is_ahead = [&](Id id) { return module.index_of(id) >= at.index(); };
  if (!is_non_semantic(module.extended_set(at.argument(0)))) {
    context.error(code::debug_operand, at, "{} is only for a non-semantic set, and {} is not one. Use OpExtInst.",
                  {at.opcode(), Ref{at.argument(0)}});
  } else if (std::ranges::none_of(at.arguments().subspan(2), is_ahead)) {
    context.error(code::debug_operand, at, "{} has no operand that is defined later. Use OpExtInst.", {at});
  }
}

void check_source_continued(Context& context, Instruction at) {
  const Op before = at.index() == 0 ? Op::Nop : context.module().opcode(at.index() - 1);
  if (before == Op::Source || before == Op::SourceContinued) return;
  context.error(code::misplaced_debug, at,
                "OpSourceContinued has to follow the OpSource that it continues, and follows an {}.", {before});
}

void check_import(Context& context, Instruction at) {
  const std::string_view name = at.string_at(2);
  const bool describes_graphs = name.starts_with(graph_debug_set);
  if (describes_graphs) context.require_extension("SPV_ARM_graph", at, "Debug information on graphs");
  if ((describes_graphs || name.starts_with("Arm.ExperimentalMLOperations.")) && import_version(at) != 1U) {
    context.error(code::import_version, at, "The name {} has to end in the version 1.", {Quoted{name}})
        .mark_argument(0);
  }
  if (context.module().extended_set(at.result()) != ExtSet::ShaderDebug || import_version(at) >= 100U) return;
  context
      .error(code::import_version, at, "The name {} has to end in a version of 100 or more.", {Quoted{at.string_at(2)}})
      .mark_argument(0);
}

void check_function_definition(Context& context, const Extended& one) {
  const Module& module = context.module();
  const FunctionIndex index = module.function_of(one.at.index());
  if (index == none) return;
  const Function& function = module.functions()[index];
  if (module.block_in(function, one.at.index()) != 0) {
    context.error(code::misplaced_debug, one.at, "DebugFunctionDefinition has to be in the first block of {}.",
                  {Ref{function.id}});
  } else if (one[1] != function.id) {
    report_debug_operand(context, one, 1, "the function that it is in");
  }
}

void check_shader_debug_info(Context& context, const Extended& one) {
  const ShaderDebugOp opcode{one.spec.opcode};
  if (opcode == ShaderDebugOp::DebugFunctionDefinition) check_function_definition(context, one);
  const Instruction import = context.definition(one.at.argument(0));
  if (opcode <= ShaderDebugOp::DebugTypeMatrix || import_version(import) != 100U) return;
  context.error(code::import_version, one.at, "{} needs version 101 of its set, and {} imports version 100.",
                {one.spec.name, import});
}

bool is_checked_set(ExtSet set) {
  return set == ExtSet::OpenClDebug || set == ExtSet::ShaderDebug || set == ExtSet::ClspvReflection ||
         set == ExtSet::DebugPrintf;
}

void check_described(Context& context, const Extended& one, SourcePositions& positions) {
  context.expect_result(context.result_type(one.at).is_void(), one.at, "void");
  if (one.set == ExtSet::ClspvReflection) return check_reflection(context, one);
  if (one.set == ExtSet::DebugPrintf) {
    if (context.definition(one[0]).opcode() != Op::String) report_debug_operand(context, one, 0, "an OpString");
    return;
  }
  if (!check_debug_info_operands(context, one)) return;
  if (one.set == ExtSet::ShaderDebug) check_shader_debug_info(context, one);
  positions.check(one);
}

void check_descriptions(Context& context) {
  const Module& module = context.module();
  const bool imports_any = std::ranges::any_of(module.globals(), [&](InstructionIndex index) {
    return module.opcode(index) == Op::ExtInstImport && is_checked_set(module.extended_set(module[index].result()));
  });
  if (!imports_any) return;
  SourcePositions positions(context);
  for (const Instruction at : module) {
    if (!is_extended(at.opcode()) || !context.is_sound(at)) continue;
    const ExtSet set = module.extended_set(at.argument(0));
    const InstructionSpec* spec = is_checked_set(set) ? find_instruction(set, at.argument(1)) : nullptr;
    if (spec) check_described(context, {at, set, *spec}, positions);
  }
}

}  // namespace

std::size_t Extended::size() const {
  const std::size_t given = at.arguments().size() - 2;
  const bool repeats =
      std::ranges::any_of(spec.operands, [](const OperandSpec& one) { return one.quantifier >= Quantifier::Repeated; });
  return repeats ? given : std::min(given, spec.operands.size());
}

std::size_t Extended::listed_at(std::size_t position) const {
  const std::size_t count = spec.operands.size();
  if (position < count) return position;
  const bool has_pairs = count > 1 && spec.operands[count - 2].quantifier == Quantifier::RepeatedPair;
  return has_pairs ? count - 2 + (position - count) % 2 : count - 1;
}

Finding report_debug_operand(Context& context, const Extended& one, std::size_t position, const char* wanted) {
  const Instruction found = context.definition(one[position]);
  const InstructionSpec* spec =
      is_extended(found.opcode())
          ? find_instruction(context.module().extended_set(found.argument(0)), found.argument(1))
          : nullptr;
  const Finding finding = context.error(code::debug_operand, one.at, "The operand {} of {} has to be {}, and {} is ",
                                        {one.operand(position).name, one.spec.name, wanted, found});
  if (found.opcode() != Op::Constant) {
    finding.append(spec ? "a {}." : "an {}.", {spec ? spec->name : opcode_name(found.opcode())});
  } else if (const auto value = context.constants().fixed_integer(found.result())) {
    finding.append("{}, as {}.", {*value, Described{found.type()}});
  } else {
    finding.append("{}.", {Described{found.type()}});
  }
  return finding.mark_argument(2 + position);
}

std::optional<Word> unsigned_constant(const Context& context, Id id) {
  const Instruction constant = context.definition(id);
  const Type type = context.result_type(constant);
  const bool is_one = constant.opcode() == Op::Constant && type.is_int() && type.width() == 32 && !type.is_signed();
  return is_one ? std::optional(constant.argument(0)) : std::nullopt;
}

std::optional<Word> import_version(Instruction import) {
  const std::string_view name = import.string_at(2);
  const std::string_view digits = name.substr(name.rfind('.') + 1);
  Word version = 0;
  const auto [end, error] = std::from_chars(std::to_address(digits.begin()), std::to_address(digits.end()), version);
  return error == std::errc() && end == std::to_address(digits.end()) ? std::optional(version) : std::nullopt;
}

void add_debug_rules(Rules& rules) {
  rules.on(Op::Line, check_line);
  rules.on(Op::Source, check_source);
  rules.on(Op::ExtInst, check_named_code);
  rules.on(Op::ExtInst, check_graph_description);
  rules.on({Op::ExtInst, Op::ExtInstWithForwardRefsKHR}, check_debug_place);
  rules.on(Op::ExtInstWithForwardRefsKHR, check_forward_references);
  rules.on(Op::SourceContinued, check_source_continued);
  rules.on(Op::ExtInstImport, check_import);
  rules.on_module(check_descriptions);
}

}  // namespace spirv::validate
