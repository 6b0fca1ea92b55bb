#include "wgsl/program/bindings.h"

#include <algorithm>

#include "wgsl/program/textures.h"

namespace spirv::wgsl {
namespace {

// Fixed numbers, and not the next free ones, so that stages that are translated apart agree.
constexpr Word push_constant_binding = 499;
constexpr Word sampler_shift = 500;
constexpr Word first_element_binding = 600;
constexpr Word first_element_sampler_binding = 100;
constexpr Word first_spare_binding = 300;

constexpr Word groups_by_default = 4;
constexpr Word bindings_by_default = 1000;
/// Far more than any device has. The list of layouts is as long as the greatest group.
constexpr Word most_groups = 1024;

bool is_sampler(const Program& program, Id variable) { return opaque_type_of(program, variable).is(TypeKind::Sampler); }

}  // namespace

void Bindings::UserSet::add(Users users) {
  if (first_.empty()) {
    first_ = users;
  } else {
    others_.insert(users.begin(), users.end());
  }
}

bool Bindings::UserSet::meets(Users users) const {
  return std::ranges::any_of(
      users, [&](std::uint32_t user) { return std::ranges::binary_search(first_, user) || others_.contains(user); });
}

Bindings::Bindings(Program& program) : program_(program), spare_(first_spare_binding) {
  for (const InstructionIndex index : program.module.globals()) {
    if (program.module.opcode(index) != Op::Variable) continue;
    const Id variable = program.module[index].result();
    const std::optional<Word> binding = program.annotations.find(variable, Decoration::Binding);
    if (!binding || is_sampler(program, variable)) continue;
    const Word group = program.annotations.find(variable, Decoration::DescriptorSet).value_or(0);
    slot(group, *binding).reserved.add(program.usage.entry_points_of(variable));
  }
}

Word Bindings::first_free(const Resource& resource, std::optional<Word> wanted) {
  const Users users = program_.usage.entry_points_of(resource.id);
  if (wanted && slot(resource.group, *wanted).is_free_for(users)) return *wanted;
  while (!slot(resource.group, spare_).is_free_for(users)) ++spare_;
  if (std::exchange(unsettled_, resource.id) != resource.id) {
    program_.report.note("spare-binding",
                         sentence("{} takes the next free binding, {}. Another stage may give it another one.",
                                  {Ref{resource.id}, spare_}));
  }
  return spare_++;
}

Word Bindings::keep_or_move(const Resource& resource, Word binding) {
  Slot& wanted = slot(resource.group, binding);
  wanted.is_written |= (program_.usage.access(resource.id) & Written) != 0;
  if (!wanted.taken.meets(program_.usage.entry_points_of(resource.id))) return binding;
  if (wanted.is_written) program_.report.refuse(program_.module.index_of(resource.id), why::written_alias);
  const Word moved = first_free(resource, std::nullopt);
  program_.report.note("shared-binding",
                       sentence("{} shares binding {} of set {}. Bind the same resource at binding {} too.",
                                {Ref{resource.id}, binding, resource.group, moved}));
  return moved;
}

/// HLSL numbers samplers apart from textures, so a sampler of its own often has its texture's binding too.
bool Bindings::needs_sampler_range(const Resource& resource, Word stated) {
  if (resource.kind != "sampler") return false;
  if (!is_sampler(program_, resource.id)) return true;
  const Slot& wanted = slot(resource.group, stated);
  const Users users = program_.usage.entry_points_of(resource.id);
  // The first element of an array has taken the binding by the time that the others ask.
  const bool is_later_element = resource.element != none && resource.element > 0;
  return is_later_element ? wanted.reserved.meets(users) : !wanted.is_free_for(users);
}

Word Bindings::choose_binding(const Resource& resource) {
  const Ref variable{resource.id};
  const Word group = resource.group;
  const std::optional<Word> stated = program_.annotations.find(resource.id, Decoration::Binding);
  if (resource.kind == "push-constants") {
    const Word binding = first_free(resource, push_constant_binding);
    program_.report.note(
        "push-constants",
        sentence("Put the push constants {} in a uniform buffer at group {}, binding {}.", {variable, group, binding}));
    return binding;
  }
  if (!stated) return first_free(resource, std::nullopt);
  const bool is_moved_sampler = needs_sampler_range(resource, *stated);
  if (resource.element != none && resource.element > 0) {
    program_.report.note(Note::ResourceArrays);
    const std::uint64_t wanted = (is_moved_sampler ? first_element_sampler_binding : first_element_binding) +
                                 std::uint64_t{*stated} * most_elements + resource.element;
    const bool fits = wanted < (is_moved_sampler ? push_constant_binding : bindings_by_default);
    return first_free(resource, fits ? std::optional<Word>(wanted) : std::nullopt);
  }
  if (resource.kind != "sampler") return keep_or_move(resource, *stated);
  if (!is_moved_sampler) return *stated;
  const Word binding = first_free(resource, *stated + sampler_shift);
  program_.report.note("sampler-binding", sentence("Bind the sampler of {} by itself, at group {}, binding {}.",
                                                   {variable, group, binding}));
  return binding;
}

std::string Bindings::assign(Resource resource) {
  const Word group = resource.group = program_.annotations.find(resource.id, Decoration::DescriptorSet).value_or(0);
  const Word binding = resource.binding = choose_binding(resource);
  slot(group, binding).taken.add(program_.usage.entry_points_of(resource.id));
  if (group >= groups_by_default || binding >= bindings_by_default) program_.report.note(Note::Limits);
  if (group >= most_groups || binding > INT32_MAX) {
    program_.report.refuse(program_.module.index_of(resource.id), why::large_binding);
    resource.type = {};
  }
  program_.report.translation.resources.push_back(std::move(resource));
  return sentence("@group({}) @binding({}) ", {group, binding});
}

}  // namespace spirv::wgsl
