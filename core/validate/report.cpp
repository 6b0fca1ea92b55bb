#include "validate/report.h"

#include <algorithm>

#include "validate/codes.h"
#include "validate/wording.h"

namespace spirv::validate {
namespace {

/// A message is many times the size of the word that can cause it, so without a limit the heap could run out.
constexpr std::size_t most_of_one_code = 10'000;

/// The first operand that uses an id, or `none`. The result type counts only if nothing else does.
std::uint32_t operand_using(Instruction instruction, Id id) {
  const std::span<const Operand> operands = instruction.operands();
  for (std::uint32_t at = 0; at < operands.size(); ++at) {
    if (operands[at].category == OperandCategory::Id && instruction.word(operands[at]) == id) return at;
  }
  return id != 0 && instruction.type() == id ? 0 : none;
}

std::string section_of_instruction(const Module& module, Instruction at) {
  if (!at) return "SPIR-V 2.16, Validation Rules";
  if (at.opcode() == Op::ExtInst) {
    const ExtSet set = module.extended_set(at.argument(0));
    if (const InstructionSpec* spec = find_instruction(set, at.argument(1))) {
      return sentence("{}, {}", {extended_instruction_sets()[std::to_underlying(set)].import_name, spec->name});
    }
  }
  return sentence("SPIR-V 3.3, Instructions: {}", {at.opcode()});
}

void link(Diagnostic& diagnostic, InstructionIndex other) {
  // A diagnostic may name thousands of ids, and a reader follows few links.
  constexpr std::size_t most_links = 16;
  if (other == none || other == diagnostic.instruction || diagnostic.related.size() >= most_links) return;
  if (!std::ranges::contains(diagnostic.related, other)) diagnostic.related.push_back(other);
}

}  // namespace

Finding Report::error(const Code& code, Instruction at, const char* pattern, Terms terms) {
  auto tally = std::ranges::find(tallies_, &code, &Tally::code);
  if (tally == tallies_.end()) tally = tallies_.insert(tally, {&code});
  is_last_kept_ = ++tally->count <= most_of_one_code;
  if (!is_last_kept_) return {};

  const Module& module = facts_.module();
  Diagnostic& diagnostic = diagnostics_.emplace_back(Severity::Error, code.name, "", at.index());
  diagnostic.section = code.section ? code.section : section_of_instruction(module, at);
  Wording wording(facts_, diagnostic.message, diagnostic.ids);
  wording.put(pattern, terms);
  for (const Id id : wording.subjects()) {
    if (diagnostic.operand == none && id != at.type()) diagnostic.operand = operand_using(at, id);
  }
  for (const Id id : diagnostic.ids) link(diagnostic, module.index_of(id));
  return last();
}

Finding Report::warning(const Code& code, Instruction at, const char* pattern, Terms terms) {
  return error(code, at, pattern, terms).as_warning();
}

Finding Report::edge_error(const Code& code, const Block& from, Id to, const char* pattern, Terms terms) {
  const Instruction branch = from.terminator == none ? Instruction() : facts_.module()[from.terminator];
  return error(code, branch, pattern, terms).edge(from.label, to).mark(to);
}

void Report::drop_repeats_from(std::size_t first) {
  std::vector<std::uint32_t> faulted;
  const auto is_repeat = [&](const Diagnostic& diagnostic) {
    if (diagnostic.severity != Severity::Error || diagnostic.operand == none) return false;
    if (diagnostic.instruction != diagnostics_[first].instruction) return false;
    if (std::ranges::contains(faulted, diagnostic.operand)) return true;
    faulted.push_back(diagnostic.operand);
    return false;
  };
  diagnostics_.erase(std::remove_if(diagnostics_.begin() + first, diagnostics_.end(), is_repeat), diagnostics_.end());
  is_last_kept_ = false;
}

std::vector<Diagnostic> Report::in_module_order() && {
  for (const Tally& tally : tallies_) {
    if (tally.count <= most_of_one_code) continue;
    const auto last =
        std::ranges::find(diagnostics_.rbegin(), diagnostics_.rend(), tally.code->name, &Diagnostic::code);
    if (last == diagnostics_.rend()) continue;
    last->message += sentence(" {} more of this kind are not listed.", {tally.count - most_of_one_code});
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

Diagnostic& Finding::diagnostic() const { return report_->diagnostics_.back(); }

Instruction Finding::instruction() const {
  return diagnostic().instruction == none ? Instruction() : report_->facts_.module()[diagnostic().instruction];
}

Finding Finding::mark(Id id) const {
  if (report_) diagnostic().operand = operand_using(instruction(), id);
  return *this;
}

Finding Finding::mark_word(std::size_t offset) const {
  if (!report_) return *this;
  const std::span<const Operand> operands = instruction().operands();
  diagnostic().operand = none;
  for (std::uint32_t at = 0; at < operands.size() && operands[at].offset <= offset; ++at) {
    if (offset < std::size_t{operands[at].offset} + operands[at].word_count) diagnostic().operand = at;
  }
  return *this;
}

Finding Finding::mark_argument(std::size_t position) const {
  return report_ ? mark_word(instruction().words().size() - instruction().arguments().size() + position) : *this;
}

Finding Finding::related(Instruction other) const {
  if (report_) link(diagnostic(), other.index());
  return *this;
}

Finding Finding::vuid(std::string_view name) const {
  if (!report_ || report_->options_.target.client != Client::Vulkan || name.empty()) return *this;
  diagnostic().vuid = sentence("VUID-{}", {name});
  return *this;
}

Finding Finding::standalone(const char* subject, std::uint32_t number) const {
  if (!report_ || number == 0) return *this;
  return vuid(sentence("StandaloneSpirv-{}-{}{}", {subject, number < 10'000 ? "0" : "", number}));
}

Finding Finding::fix(const char* pass) const {
  if (report_) diagnostic().fix = pass;
  return *this;
}

Finding Finding::declaring(Capability capability) const {
  if (!report_) return *this;
  diagnostic().fix_value = std::to_underlying(capability);
  return fix(requirements_pass(report_->options_));
}

Finding Finding::declaring(std::string_view extension) const {
  if (!report_) return *this;
  diagnostic().fix_name = extension;
  return fix(requirements_pass(report_->options_));
}

Finding Finding::as_warning(bool is_warning) const {
  if (report_ && is_warning) diagnostic().severity = Severity::Warning;
  return *this;
}

Finding Finding::edge(Id from, Id to) const {
  if (!report_) return *this;
  diagnostic().edge_from = from;
  diagnostic().edge_to = to;
  return *this;
}

Finding Finding::path(std::span<const Id> ids) const {
  if (!report_) return *this;
  diagnostic().path.assign(ids.begin(), ids.end());
  // A path repeats no id but its first, at its end.
  const std::vector<Id> named = diagnostic().ids;
  for (const Id id : ids.first(ids.size() - (ids.size() > 1 && ids.front() == ids.back() ? 1 : 0))) {
    if (!std::ranges::contains(named, id)) naming(id);
  }
  return *this;
}

Finding Finding::naming(Id id) const {
  if (!report_) return *this;
  diagnostic().ids.push_back(id);
  return related(report_->facts_.module().definition(id));
}

Finding Finding::append(const char* pattern, Terms terms) const {
  if (!report_) return *this;
  Wording wording(report_->facts_, diagnostic().message, diagnostic().ids);
  wording.put(pattern, terms);
  for (const Id id : wording.subjects()) related(report_->facts_.module().definition(id));
  return *this;
}

}  // namespace spirv::validate
