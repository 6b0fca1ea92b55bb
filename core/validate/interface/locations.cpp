#include "validate/interface/locations.h"

#include <algorithm>

#include "validate/interface/codes.h"

namespace spirv::validate {
namespace {

/// Far more than any device has. Those past it are not checked, which bounds the work for a vast array.
constexpr std::uint64_t most_locations = 4096;
constexpr Stages located_stages = stage::vertex | stage::tessellation | stage::geometry | stage::fragment;

/// Of a scalar or a vector, counted in 32-bit components.
std::uint32_t components_of(Type type) { return type.component_count() * (type.width() == 64 ? 2 : 1); }

/// Whether the variable has one element for each vertex, which all share their locations.
bool is_per_vertex(const Context& context, const Listed& one) {
  const bool is_patch = context.annotations().has(one.id(), Decoration::Patch);
  switch (one.entry.model) {
    case ExecutionModel::TessellationControl: return !is_patch;
    case ExecutionModel::TessellationEvaluation: return one.is_input() && !is_patch;
    case ExecutionModel::Geometry: return one.is_input();
    default: return one.is_input() && context.annotations().has(one.id(), Decoration::PerVertexKHR);
  }
}

std::size_t set_of(const Context& context, const Listed& one) {
  if (one.storage == StorageClass::TileImageEXT) return 1;
  const bool is_second_source = one.is_output() && context.annotations().find(one.id(), Decoration::Index) == 1U;
  return (context.annotations().has(one.id(), Decoration::Patch) ? 4 : 0) + (one.is_output() ? 2 : 0) +
         is_second_source;
}

}  // namespace

LocationChecker::LocationChecker(Context& context)
    : context_(context),
      has_located_member_(
          context.types().containing([&](Type type) { return context.has_on_member(type, Decoration::Location); })) {
  const auto of = [&](Type part) -> std::uint64_t { return part ? locations_[part.index()] : 0; };
  for (const Type type : context.types().all()) {
    std::uint64_t count = type.is_struct() ? 0 : components_of(type) > 4 ? 2 : 1;
    for (const Type member : type.members()) count += of(member);
    // An array whose length may be specialized has at least one element.
    if (type.is_array() || type.is_matrix()) count = of(type.element()) * std::max(type.count(), 1U);
    locations_.push_back(std::min(count, most_locations));
  }
}

void LocationChecker::check(std::span<const Listed> listed) {
  for (std::vector<Owner>& owners : owners_) owners.clear();
  for (const Listed& one : listed) {
    if (one.storage == StorageClass::TileImageEXT) {
      if (context_.annotations().has(one.id(), Decoration::Location)) place(one, {one.id()}, one.type);
    } else if ((one.is_input() || one.is_output()) && one.is_in(located_stages)) {
      place_variable(one);
    }
  }
}

void LocationChecker::place_variable(const Listed& one) {
  const Annotations& annotations = context_.annotations();
  if (!one.type.is_complete() || annotations.has(one.id(), Decoration::BuiltIn)) return;
  const Type type = is_per_vertex(context_, one) ? without_outer_array(one.type) : one.type;
  if (type.is_struct() && !one.built_ins.empty()) return;
  if (annotations.has(one.id(), Decoration::Location)) {
    if (check_type(one, type)) place(one, {one.id()}, type);
    return;
  }
  const auto report_missing = [&](Target target) {
    return context_.error(code::missing_decoration, one.variable, "The {} entry point {} needs a Location on {}{}.",
                          {one.entry.model, Quoted{one.entry.name}, member_of(context_, target), Ref{target.id}});
  };
  if (!annotations.has(type.id(), Decoration::Block)) {
    report_missing({one.id()}).standalone("Location", type.is_struct() ? 4917 : 4916);
    return;
  }
  for (std::uint32_t member = 0; member < type.members().size(); ++member) {
    const Target target{type.id(), member};
    if (!annotations.has(target.id, Decoration::Location, member)) {
      report_missing(target).append(" Or give one to all of {}.", {one.variable}).standalone("Location", 4919);
      return;
    }
    if (check_type(one, type.part(member))) place(one, target, type.part(member));
  }
}

bool LocationChecker::check_type(const Listed& one, Type type) {
  if (has_located_member_[type.index()]) {
    context_
        .error(code::conflicting_decoration, one.variable,
               "In {}, {} has a Location as a whole, so the members in it cannot have their own.",
               {one.variable, Described{type.id()}})
        .standalone("Location", 4918);
    return false;
  }
  // A Boolean and a runtime array are refused where the variable is declared.
  const Type opaque = type.is_void()                 ? type
                      : type.contains(Trait::Opaque) ? Types::find_within(type, Trait::Opaque)
                                                     : Types::find_within(type, Trait::LogicalPointer);
  if (!opaque) return true;
  context_.error(code::interface_type, one.variable, "{} holds {}, where a location holds only numbers.",
                 {one.variable, Described{opaque.id()}});
  return false;
}

void LocationChecker::place(const Listed& one, Target target, Type type) {
  const Annotations& annotations = context_.annotations();
  const std::uint64_t first = annotations.find(target.id, Decoration::Location, target.member).value_or(0);
  const std::uint64_t end = std::min(first + (type ? locations_[type.index()] : 0), most_locations);
  const Type element = type.without_arrays();
  const std::uint32_t components = components_of(element);
  if (components == 0) {
    claim(one, {target}, 4 * first, 4 * end);
    return;
  }
  const Word component = annotations.find(target.id, Decoration::Component, target.member).value_or(0);
  // Such a component is reported as a wrong value.
  if (component != 0 && std::uint64_t{component} + components > 4) return;
  for (std::uint64_t location = first; location < end; location += locations_[element.index()]) {
    const std::uint64_t begin = 4 * location + component;
    const bool is_overlooked = type.is_array() && (location - first) % locations_[type.element().index()] != 0;
    if (!claim(one, {target, is_overlooked}, begin, std::min(begin + components, 4 * most_locations))) return;
  }
}

bool LocationChecker::claim(const Listed& one, Owner owner, std::uint64_t begin, std::uint64_t end) {
  const Target target = owner.target;
  std::vector<Owner>& owners = owners_[set_of(context_, one)];
  if (begin < end && owners.size() < end) owners.resize(end);
  for (std::uint64_t slot = begin; slot < end; ++slot) {
    const auto [other, was_overlooked] = std::exchange(owners[slot], owner);
    if (other.id == 0) continue;
    context_
        .error(code::overlapping_locations, annotation(context_, target, Decoration::Location),
               "In the entry point {}, {}{} and {}{} both take component {} of {} location {}.",
               {Quoted{one.entry.name}, member_of(context_, other), Ref{other.id}, member_of(context_, target),
                Ref{target.id}, slot % 4, one.storage, slot / 4})
        .mark_argument(target.is_member() ? 3 : 2)
        .related(annotation(context_, other, Decoration::Location))
        .as_warning(owner.is_overlooked || was_overlooked);
    if (one.storage == StorageClass::TileImageEXT) {
      context_.last().standalone("TileImageEXT", 8723);
    } else {
      context_.last().standalone("OpEntryPoint", one.is_input() ? 8721 : 8722);
    }
    return false;
  }
  return true;
}

}  // namespace spirv::validate
