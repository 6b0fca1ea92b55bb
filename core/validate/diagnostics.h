#pragma once

#include <string>

#include "analysis/facts.h"
#include "validate/options.h"

namespace spirv {

enum class Severity : std::uint8_t { Error, Warning };

/// One way in which a module breaks the rules, with all that a tool needs to point at it and explain it.
struct Diagnostic {
  Severity severity;
  /// Stable. docs/diagnostics.md lists them.
  std::string_view code;
  std::string message;
  /// `none` for a problem of the whole module.
  InstructionIndex instruction;
  /// The operand at fault, as an index into the instruction's operands, or `none`.
  std::uint32_t operand = none;
  /// Those that the message names.
  std::vector<Id> ids;
  /// The other instructions that are involved.
  std::vector<InstructionIndex> related;
  /// Where a specification states the rule.
  std::string section;
  /// Vulkan's identifier of the rule, or empty.
  std::string vuid;
  /// The branch to draw, as labels, or 0.
  Id edge_from = 0;
  Id edge_to = 0;
  std::vector<Id> path;
  /// The pass that repairs it, or empty.
  std::string_view fix;
  /// The capability, or the name of the extension, that the pass has to declare.
  Word fix_value = 0;
  std::string_view fix_name;
};

/// Every problem that the rules find, in module order.
std::vector<Diagnostic> diagnose(const Facts& facts, const ValidationOptions& options = {});

}  // namespace spirv
