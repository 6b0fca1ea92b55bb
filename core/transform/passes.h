#pragma once

#include <optional>

#include "analysis/changes.h"
#include "transform/pass.h"

namespace spirv {

struct Pass {
  std::string_view name;
  std::string_view summary;
  Result<Outcome> (*run)(const Facts& facts);
};

/// In an order that suits running them all: repairs first, and renumbering last.
std::span<const Pass> all_passes();

/// The names of the passes that `optimize` stands for, in order.
std::span<const std::string_view> optimizing_passes();

struct Step {
  /// Empty if the pass changed nothing.
  std::optional<Module> module;
  /// For each instruction of `module`: the one in the input that it came from, or `none`.
  std::vector<InstructionIndex> origins;
  /// In the order of the input's instructions.
  std::vector<Decision> decisions;
  std::vector<Change> changes;
};

/// Takes any module, however broken. A pass that cannot finish is an error, and has no effect.
Result<Step> run_pass(const Pass& pass, const Facts& facts);

}  // namespace spirv
