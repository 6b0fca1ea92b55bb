#include "wgsl/program/bindings.h"

#include "module/types.h"

namespace spirv::wgsl {
namespace {

// Fixed numbers, and not the next free ones, so that stages that are translated apart agree.
constexpr Word push_constant_binding = 499;
constexpr Word sampler_shift = 500;
constexpr Word first_spare_binding = 400;

constexpr Word groups_by_default = 4;
constexpr Word bindings_by_default = 1000;

bool is_sampler(const Module& module, Id variable) {
  return pointee(module, type_of(module, variable)).opcode() == Op::TypeSampler;
}

}  // namespace

Bindings::Bindings(Program& program) : program_(program), spare_(first_spare_binding) {
  for (const InstructionIndex index : program.module.globals()) {
    if (program.module.opcode(index) != Op::Variable) continue;
    const Id variable = program.module[index].result();
    const std::optional<Word> binding = program.annotations.find(variable, Decoration::Binding);
    if (!binding || is_sampler(program.module, variable)) continue;
    const Word group = program.annotations.find(variable, Decoration::DescriptorSet).value_or(0);
    slot(group, *binding).reserved_for |= program.usage.global(variable).entry_points;
  }
}

Word Bindings::first_free(Word group, Word wanted, RoughSet entry_points) {
  while ((slot(group, wanted).entry_points | slot(group, wanted).reserved_for) & entry_points) wanted = spare_++;
  return wanted;
}

Word Bindings::keep_or_move(Id variable, Word group, Word binding) {
  const RoughSet entry_points = program_.usage.global(variable).entry_points;
  Slot& wanted = slot(group, binding);
  wanted.is_written |= (program_.usage.access(variable) & Written) != 0;
  if (!(wanted.entry_points & entry_points)) return binding;
  if (wanted.is_written) {
    program_.report.refuse(
        program_.module.index_of(variable),
        "it shares its binding with another variable, and WebGPU forbids aliases of what is written");
  }
  const Word moved = first_free(group, binding, entry_points);
  program_.report.note("shared-binding",
                       sentence("{} shares binding {} of set {}. Bind the same resource at binding {} too.",
                                {Ref{variable}, binding, group, moved}));
  return moved;
}

std::string Bindings::assign(Id variable, std::string_view name, std::string_view kind, std::string_view access) {
  const RoughSet entry_points = program_.usage.global(variable).entry_points;
  const Word group = program_.annotations.find(variable, Decoration::DescriptorSet).value_or(0);
  const std::optional<Word> stated = program_.annotations.find(variable, Decoration::Binding);
  Word binding = 0;
  if (kind == "push-constants") {
    binding = first_free(group, push_constant_binding, entry_points);
    program_.report.note("push-constants",
                         sentence("Put the push constants {} in a uniform buffer at group {}, binding {}.",
                                  {Ref{variable}, group, binding}));
  } else if (!stated) {
    binding = first_free(group, spare_++, entry_points);
  } else if (kind != "sampler") {
    binding = keep_or_move(variable, group, *stated);
  } else {
    // HLSL numbers samplers apart from textures, so a sampler often has its texture's binding.
    const Slot& wanted = slot(group, *stated);
    const bool stays =
        is_sampler(program_.module, variable) && !((wanted.entry_points | wanted.reserved_for) & entry_points);
    binding = stays ? *stated : first_free(group, *stated + sampler_shift, entry_points);
    if (!stays) {
      program_.report.note("sampler-binding", sentence("Bind the sampler of {} by itself, at group {}, binding {}.",
                                                       {Ref{variable}, group, binding}));
    }
  }
  slot(group, binding).entry_points |= entry_points;
  if (group >= groups_by_default || binding >= bindings_by_default) program_.report.note(Note::Limits);
  if (std::max(group, binding) > INT32_MAX) {
    program_.report.refuse(program_.module.index_of(variable), "its set or binding is too large for WGSL");
  }
  program_.report.translation.resources.push_back({variable, std::string(name), kind, access, group, binding});
  return sentence("@group({}) @binding({}) ", {group, binding});
}

}  // namespace spirv::wgsl
