#pragma once

#include "wgsl/syntax/printer.h"

namespace spirv::wgsl {

enum class Directive : std::uint8_t {
  F16,
  ReadableStorageTextures,
  PointerParameters,
  UniformLayout,
  DerivativesAnywhere,
};

/// The notes that read the same in every module.
enum class Note : std::uint8_t {
  ClipSpace,
  F16Feature,
  F16Widened,
  Residency,
  BarrierScope,
  NonFinite,
  Limits,
  ResourceArrays
};

/// Gathers all that a translation has to say besides its declarations.
class Report {
 public:
  void refuse(InstructionIndex instruction, std::string_view reason);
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
  std::uint32_t directives_ = 0;
  std::uint32_t notes_ = 0;
};

}  // namespace spirv::wgsl
