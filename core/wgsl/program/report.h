#pragma once

#include "wgsl/syntax/printer.h"
#include "wgsl/why.h"

namespace spirv::wgsl {

enum class Directive : std::uint8_t {
  ReadableStorageTextures,
  PointerParameters,
  UniformLayout,
  PackedDotProducts,
  SubgroupIds,
  Tier1Formats,
  DerivativesAnywhere,
  SubgroupsAnywhere,
};

/// The notes that read the same in every module.
enum class Note : std::uint8_t {
  ClipSpace,

  F16Widened,
  Residency,
  BarrierScope,
  NonFinite,
  Limits,
  ResourceArrays,
  Coherence,
  Invariance
};

/// Gathers all that a translation has to say besides its declarations.
class Report {
 public:
  /// `available` are the features that the caller has named.
  explicit Report(Features available) : available_(available) {}

  void refuse(InstructionIndex instruction, const Reason& reason);
  /// Refuses the instruction, for what `subject` says of it, unless the feature is available.
  void need(Feature feature, InstructionIndex instruction, const Reason& subject);
  void need(Directive directive) { directives_ |= 1U << std::to_underlying(directive); }
  void note(Note note);
  void note(std::string_view code, std::string message) {
    translation.host_notes.push_back({code, std::move(message)});
  }

  void print_directives(Printer& printer) const;
  /// Orders the refusals, and keeps the first for each instruction.
  Translation finish() &&;

  Translation translation;

 private:
  Features available_;
  std::uint32_t directives_ = 0;
  std::uint32_t notes_ = 0;
};

}  // namespace spirv::wgsl
