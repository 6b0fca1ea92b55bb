#pragma once

#include <string>

#include "analysis/facts.h"

namespace spirv {

enum class Severity : std::uint8_t { Error, Warning };

struct Diagnostic {
  Severity severity;
  /// Stable. docs/diagnostics.md lists them.
  std::string_view code;
  std::string message;
  InstructionIndex instruction;
  /// Those that the message names.
  std::vector<Id> ids;
  /// The branch to draw, as labels, or 0.
  Id edge_from = 0;
  Id edge_to = 0;
  std::vector<Id> path;
  /// The pass that repairs it, or empty.
  std::string_view fix;
};

/// Every problem that the checks find, in module order.
std::vector<Diagnostic> diagnose(const Facts& facts);

}  // namespace spirv
