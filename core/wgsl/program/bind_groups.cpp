#include "wgsl/program/bind_groups.h"

#include <algorithm>

namespace spirv::wgsl {
namespace {

/// WebGPU filters only textures of floats that are not depths.
void mark_unfiltered_samplers(Program& program) {
  Id noted = 0;
  for (Resource& resource : program.report.translation.resources) {
    if (resource.type.variety != "filtering") continue;
    if (!program.unfiltered_samplers.contains(program.usage.family(resource.id))) continue;
    resource.type.variety = "non-filtering";
    if (std::exchange(noted, resource.id) == resource.id) continue;
    program.report.note(
        "non-filtering-sampler",
        sentence("{} samples depths or integers, which WebGPU does not filter. Give it nearest filters.",
                 {Ref{resource.id}}));
  }
}

/// Widens a binding's type to serve another resource too. False if no one type serves both.
bool take_in(BindingType& kept, BindingType other) {
  if (kept.variety == "float" && other.variety == "unfilterable-float") other.variety = kept.variety;
  BindingType widened = kept;
  if (kept.variety == "unfilterable-float" && other.variety == "float") widened.variety = other.variety;
  if (widened != other) return false;
  kept = widened;
  return true;
}

}  // namespace

void lay_out_bind_groups(Program& program) {
  mark_unfiltered_samplers(program);
  Translation& translation = program.report.translation;
  std::vector<const Resource*> order;
  for (const Resource& resource : translation.resources) {
    if (!resource.type.member.empty() && program.usage.global(resource.id).stages != 0) order.push_back(&resource);
  }
  std::ranges::sort(order, {}, [](const Resource* it) { return std::tuple(it->group, it->binding, it); });

  const std::span<const EntryPoint> entry_points = program.facts.entry_points();
  std::vector<bool> needs_own(entry_points.size());
  std::vector<LayoutEntry>& layout = translation.layout;
  for (const Resource* resource : order) {
    const std::uint8_t stages = program.usage.global(resource->id).stages;
    if (layout.empty() || layout.back().group != resource->group || layout.back().binding != resource->binding) {
      layout.push_back({resource->group, resource->binding, stages, resource->type});
    } else if (take_in(layout.back().type, resource->type)) {
      layout.back().visibility |= stages;
    } else {
      for (const std::uint32_t user : program.usage.entry_points_of(resource->id)) needs_own[user] = true;
    }
  }
  if (!std::ranges::contains(needs_own, true)) return;

  program.report.note("layout-per-entry-point",
                      "Entry points have different kinds of resource at one binding, so some have bind group layouts "
                      "of their own.");
  std::vector<std::vector<LayoutEntry>> own(entry_points.size());
  for (const Resource* resource : order) {
    for (const std::uint32_t user : program.usage.entry_points_of(resource->id)) {
      if (needs_own[user])
        own[user].push_back({resource->group, resource->binding, stage_of(entry_points[user].model), resource->type});
    }
  }
  for (StageEntry& entry : translation.entry_points) entry.own_layout = std::move(own[entry.number]);
}

}  // namespace spirv::wgsl
