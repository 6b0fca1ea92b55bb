#include "analysis/checks/report.h"

#include <algorithm>

namespace spirv {
namespace {

/// A message is many times the size of the word that can cause it, so without a limit the heap could run out.
constexpr std::size_t most_of_one_code = 10'000;

}  // namespace

Diagnostic& Report::error(std::string_view code, InstructionIndex at, std::string_view pattern,
                          std::initializer_list<Part> parts) {
  auto tally = std::ranges::find(tallies_, code, &Tally::code);
  if (tally == tallies_.end()) tally = tallies_.insert(tally, {code});
  if (++tally->count > most_of_one_code) return discarded_ = {};
  tally->last = diagnostics_.size();
  Diagnostic& diagnostic = diagnostics_.emplace_back(Severity::Error, code, sentence(pattern, parts), at);
  for (const Part& part : parts) {
    if (part.id() != 0 && !std::ranges::contains(diagnostic.ids, part.id())) diagnostic.ids.push_back(part.id());
  }
  return diagnostic;
}

void Report::edge_error(std::string_view code, const Block& from, Id to, std::string_view pattern,
                        std::initializer_list<Part> parts) {
  Diagnostic& diagnostic = error(code, from.terminator, pattern, parts);
  diagnostic.edge_from = from.label;
  diagnostic.edge_to = to;
}

std::vector<Diagnostic> Report::in_module_order() && {
  for (const Tally& tally : tallies_) {
    if (tally.count <= most_of_one_code) continue;
    diagnostics_[tally.last].message +=
        sentence(" {} more of this kind are not listed.", {tally.count - most_of_one_code});
  }
  // Adding 1 wraps `none` to 0, which puts problems with the whole module first.
  std::vector<std::uint64_t> keys;
  keys.reserve(diagnostics_.size());
  for (const Diagnostic& diagnostic : diagnostics_) {
    keys.push_back(std::uint64_t{diagnostic.instruction + 1} << 32 | keys.size());
  }
  std::ranges::sort(keys);
  std::vector<Diagnostic> sorted;
  sorted.reserve(keys.size());
  for (const std::uint64_t key : keys) sorted.push_back(std::move(diagnostics_[static_cast<std::uint32_t>(key)]));
  return sorted;
}

}  // namespace spirv
