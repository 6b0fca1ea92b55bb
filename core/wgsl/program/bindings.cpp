#include "wgsl/program/bindings.h"

#include "wgsl/program/textures.h"

namespace spirv::wgsl {
namespace {

// Fixed numbers, and not the next free ones, so that stages that are translated apart agree.
constexpr Word push_constant_binding = 499;
constexpr Word sampler_shift = 500;
constexpr Word first_element_binding = 600;
constexpr Word first_spare_binding = 300;

constexpr Word groups_by_default = 4;
constexpr Word bindings_by_default = 1000;

bool is_sampler(const Module& module, Id variable) {
  return opaque_type_of(module, variable).opcode() == Op::TypeSampler;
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

Word Bindings::choose_binding(const Resource& resource, RoughSet entry_points) {
  const Ref variable{resource.id};
  const Word group = resource.group;
  const std::optional<Word> stated = program_.annotations.find(resource.id, Decoration::Binding);
  if (resource.kind == "push-constants") {
    const Word binding = first_free(group, push_constant_binding, entry_points);
    program_.report.note(
        "push-constants",
        sentence("Put the push constants {} in a uniform buffer at group {}, binding {}.", {variable, group, binding}));
    return binding;
  }
  if (!stated) return first_free(group, spare_++, entry_points);
  if (resource.element != none && resource.element > 0) {
    program_.report.note(Note::ResourceArrays);
    const std::uint64_t wanted = first_element_binding + std::uint64_t{*stated} * most_elements + resource.element;
    return first_free(group, wanted < bindings_by_default ? wanted : spare_++, entry_points);
  }
  if (resource.kind != "sampler") return keep_or_move(resource.id, group, *stated);
  // HLSL numbers samplers apart from textures, so a sampler often has its texture's binding.
  const Slot& wanted = slot(group, *stated);
  if (is_sampler(program_.module, resource.id) && !((wanted.entry_points | wanted.reserved_for) & entry_points))
    return *stated;
  const Word binding = first_free(group, *stated + sampler_shift, entry_points);
  program_.report.note("sampler-binding", sentence("Bind the sampler of {} by itself, at group {}, binding {}.",
                                                   {variable, group, binding}));
  return binding;
}

std::string Bindings::assign(Resource resource) {
  const RoughSet entry_points = program_.usage.global(resource.id).entry_points;
  const Word group = resource.group = program_.annotations.find(resource.id, Decoration::DescriptorSet).value_or(0);
  const Word binding = resource.binding = choose_binding(resource, entry_points);
  slot(group, binding).entry_points |= entry_points;
  if (group >= groups_by_default || binding >= bindings_by_default) program_.report.note(Note::Limits);
  if (std::max(group, binding) > INT32_MAX) {
    program_.report.refuse(program_.module.index_of(resource.id), "its set or binding is too large for WGSL");
  }
  program_.report.translation.resources.push_back(std::move(resource));
  return sentence("@group({}) @binding({}) ", {group, binding});
}

}  // namespace spirv::wgsl
