#include "wgsl/program/report.h"

namespace spirv::wgsl {
namespace {

constexpr std::string_view directives[] = {

    "requires readonly_and_readwrite_storage_textures;\n",
    "requires unrestricted_pointer_parameters;\n",
    "requires uniform_buffer_standard_layout;\n",
    "requires packed_4x8_integer_dot_product;\n",
    "requires subgroup_id;\n",
    "requires texture_formats_tier1;\n",
    "diagnostic(off, derivative_uniformity);\n",
    "diagnostic(off, subgroup_uniformity);\n",
};

constexpr std::pair<std::string_view, std::string_view> notes[] = {
    {"clip-space",
     "The position is passed on unchanged. Clip-space Y points up in WebGPU and down in Vulkan, so negate Y in the "
     "projection matrix to get the same picture."},

    {"f16-widened", "16-bit floats are held in f32, and rounded to 16 bits after each operation."},
    {"residency", "WebGPU has no sparse textures, so every texel is reported as resident."},
    {"barrier-scope", "A barrier orders memory only within a workgroup, although the module asks for a wider scope."},
    {"non-finite", "The module relies on infinity or NaN. WGSL lets a device assume that neither occurs."},
    {"limits", "A group, binding, location or workgroup size is beyond WebGPU's default limits."},
    {"resource-array",
     "Each element of an array of resources has a binding of its own, as the list of resources shows."},
    {"coherence",
     "The module asks for coherent or volatile memory. In WGSL, only an atomic operation is sure to see what another "
     "workgroup or fragment wrote in the same dispatch or draw."},
    {"invariance",
     "WGSL can make only the position invariant, so other outputs may differ slightly between pipelines."},
};

}  // namespace

void Report::refuse(InstructionIndex instruction, const Reason& reason) {
  std::vector<Unsupported>& refusals = translation.unsupported;
  if (refusals.empty() || refusals.back().instruction != instruction) refusals.emplace_back(instruction, reason);
}

void Report::need(Feature feature, InstructionIndex instruction, const Reason& subject) {
  if (!available_.grant(feature)) {
    refuse(instruction, Reason(why::feature, {subject, name_of(feature)}));
  } else if (!translation.features.has(feature)) {
    note(name_of(feature), sentence("Request the device with the feature {}.", {name_of(feature)}));
  }
  translation.features.add(feature);
}

void Report::note(Note note) {
  const std::uint32_t bit = 1U << std::to_underlying(note);
  const auto& [code, message] = notes[std::to_underlying(note)];
  if (!(notes_ & bit)) this->note(code, std::string(message));
  notes_ |= bit;
}

void Report::print_directives(Printer& printer) const {
  for (const FeatureSpec& spec : feature_specs) {
    if (translation.features.has(spec.feature) && !spec.extension.empty())
      printer << "enable " << spec.extension << ";\n";
  }
  for (std::size_t at = 0; at < std::size(directives); ++at) {
    if (directives_ >> at & 1) printer << directives[at];
  }
}

Translation Report::finish() && {
  const std::vector<Unsupported> refusals = std::exchange(translation.unsupported, {});
  std::vector<std::uint64_t> order;
  order.reserve(refusals.size());
  for (const Unsupported& refusal : refusals) order.push_back(std::uint64_t{refusal.instruction} << 32 | order.size());
  std::ranges::sort(order);
  for (const std::uint64_t key : order) {
    const Unsupported& refusal = refusals[static_cast<std::uint32_t>(key)];
    const bool is_repeat = !translation.unsupported.empty() && translation.unsupported.back().instruction == key >> 32;
    if (!is_repeat) translation.unsupported.push_back(refusal);
  }
  return std::move(translation);
}

}  // namespace spirv::wgsl
