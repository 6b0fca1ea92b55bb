#include "wgsl/wgsl.h"

#include <algorithm>

#include "wgsl/declarations/decisions.h"
#include "wgsl/declarations/stage.h"
#include "wgsl/program/bind_groups.h"

namespace spirv::wgsl {
namespace {

/// The host knows entry points by name, so they choose first. Null for a stage that WGSL lacks.
std::vector<Expression> name_entry_points(Program& program) {
  std::vector<Expression> names;
  for (const EntryPoint& entry_point : program.facts.entry_points()) {
    if (stage_of(entry_point.model) == 0) {
      const std::string_view model = enumerant_name(OperandKind::ExecutionModel, std::to_underlying(entry_point.model));
      program.report.refuse(entry_point.instruction, Reason(why::stage, {model}));
      const Printer::Stating stating(program.constants, entry_point.instruction);
      program.constants << sentence("// OpEntryPoint({}, {})\n",
                                    {model, program.stem(entry_point.function, "function")});
      names.push_back(nullptr);
      continue;
    }
    const std::string stem = identifier_from(entry_point.name);
    names.push_back(program.declare(0, {program.names.global(stem.empty() ? "main" : stem)}));
  }
  return names;
}

/// What lies outside the functions and has no part in the translation may still change what the module means.
void refuse_damage(Program& program) {
  const Module& module = program.module;
  for (const InstructionIndex index : module.globals()) {
    const Instruction global = module[index];
    if (global.flaw() == Flaw::None || has_no_meaning(module, global)) continue;
    program.report.refuse(index, why::malformed_or_unknown);
  }
  if (!module.tail().empty()) program.report.refuse(std::max(module.size(), 1U) - 1, why::cut_short);
}

void settle_f16(Program& program) {
  if (!program.types.uses_half()) return;
  if (program.options.has_f16()) {
    program.report.need(Feature::F16, none, {});
  } else {
    program.report.note(Note::F16Widened);
  }
}

Translation write(Program& program) {
  const std::vector<Expression> entry_names = name_entry_points(program);
  declare_functions(program, entry_names, declare_globals(program));
  refuse_point_sizes(program);
  judge_decorations(program);
  refuse_damage(program);
  settle_f16(program);
  lay_out_bind_groups(program);

  Printer text;
  program.report.print_directives(text);
  text.append_paragraph(program.constants);
  program.types.print_structs(text);
  text.append_paragraph(program.layouts.declarations());
  text.append_paragraph(program.variables);
  text.append_paragraph(program.functions);
  text.append_paragraph(program.helpers);
  text.move_into(program.report.translation);
  return std::move(program.report).finish();
}

bool has_divergent_barrier(const Translation& translation) {
  return std::ranges::any_of(translation.unsupported, [](const Unsupported& refusal) {
    return refusal.reason.code() == &why::divergent_barrier;
  });
}

}  // namespace

Translation translate(const Facts& facts, Options options) {
  Program program(facts, options);
  Translation plain = write(program);
  if (!program.could_load_uniformly || !has_divergent_barrier(plain)) return plain;
  // Each uniform load costs two barriers, so they are used only where they prove the module's own barriers uniform.
  Program second(facts, options);
  second.loads_uniformly = true;
  Translation proved = write(second);
  return has_divergent_barrier(proved) ? std::move(plain) : std::move(proved);
}

}  // namespace spirv::wgsl
