#include "wgsl_causes.h"

#include <algorithm>
#include <unordered_map>

#include "validate/diagnostics.h"

namespace spirv::bindings {
namespace {

struct Cause {
  std::string reason;
  /// In module order.
  std::vector<InstructionIndex> instructions;
};

std::vector<Cause> group_by_reason(const Module& module, std::span<const wgsl::Unsupported> refusals) {
  std::vector<Cause> causes;
  std::unordered_map<std::string, std::size_t> positions;
  for (const wgsl::Unsupported& refusal : refusals) {
    const auto [found, is_new] = positions.try_emplace(refusal.reason.describe(module), causes.size());
    if (is_new) causes.push_back({found->first});
    causes[found->second].instructions.push_back(refusal.instruction);
  }
  return causes;
}

std::vector<Cause> errors_of(const Facts& facts) {
  std::vector<Diagnostic> errors = diagnose(facts);
  std::erase_if(errors, [](const Diagnostic& it) { return it.severity != Severity::Error; });
  if (errors.empty()) return {};
  Cause cause{errors.size() == 1 ? "the module has an error: "
                                 : sentence("the module has {} errors, and the first is: ", {errors.size()})};
  cause.reason += errors[0].message;
  for (const Diagnostic& error : errors) {
    const InstructionIndex instruction = error.instruction == none ? 0 : error.instruction;
    if (cause.instructions.empty() || cause.instructions.back() < instruction)
      cause.instructions.push_back(instruction);
  }
  return {cause};
}

/// The first place that the module names for the instructions, and all their lines in that file.
void write_source(Json& json, const Sources& sources, std::span<const InstructionIndex> instructions) {
  const SourcePosition* first = nullptr;
  std::vector<Word> lines;
  for (const InstructionIndex instruction : instructions) {
    const SourcePosition* position = sources.position_of(instruction);
    if (!first) first = position;
    if (position && position->stated.file == first->stated.file) lines.push_back(position->stated.line);
  }
  if (!first) return;
  std::ranges::sort(lines);
  lines.erase(std::ranges::unique(lines).begin(), lines.end());
  json.object("source").text("file", sources.files[first->stated.file].name).number("line", first->stated.line);
  json.numbers("lines", lines).end();
}

}  // namespace

void write_causes(Json& json, const Handle& handle, std::span<const wgsl::Unsupported> refusals) {
  for (const Cause& cause : refusals.empty() ? errors_of(handle.facts()) : group_by_reason(handle.module(), refusals)) {
    json.object()
        .number("instruction", cause.instructions[0])
        .text("reason", cause.reason.contains('%') ? handle.with_labels(cause.reason) : cause.reason)
        .number("count", cause.instructions.size())
        .numbers("instructions", cause.instructions);
    write_source(json, handle.sources(), cause.instructions);
    json.end();
  }
}

}  // namespace spirv::bindings
