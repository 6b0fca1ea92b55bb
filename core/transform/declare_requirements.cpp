#include <algorithm>

#include "module/sections.h"
#include "transform/pass.h"
#include "transform/unexplained.h"
#include "validate/codes.h"

namespace spirv {
namespace {

namespace why {
constexpr ReasonCode capability{"declared the capability {}, which {} needs"};
constexpr ReasonCode extension{"declared the extension {}, which {} needs"};
constexpr ReasonCode extension_of_capability{"declared the extension {}, which a new capability needs"};
}  // namespace why

/// A capability, or with a name an extension.
struct Requirement {
  Word capability;
  std::string_view extension;
  /// In the input, or `none` if it is an added capability that needs this.
  InstructionIndex needed_by;
};

/// The end of the run of instructions at the start of the module that are in sections up to `last`.
Place end_of(const Module& module, Section last) {
  InstructionIndex end = 0;
  while (end < module.size() && section_of(module, end) <= last) ++end;
  return Place::before(end);
}

std::optional<Rewrite> with_declarations(const Module& module, std::span<const Requirement> requirements) {
  Edits edits(module);
  for (const Requirement& one : requirements) {
    if (one.extension.empty())
      edits.insert(end_of(module, Section::Capabilities), Op::Capability, {&one.capability, 1});
  }
  for (const Requirement& one : requirements) {
    if (one.extension.empty()) continue;
    std::vector<Word> name(one.extension.size() / 4 + 1);
    std::ranges::copy(one.extension, reinterpret_cast<char*>(name.data()));
    edits.insert(end_of(module, Section::Extensions), Op::Extension, name);
  }
  return edits.commit(Edits::Lines::AsEdited);
}

/// Adds what validation finds missing, and gives whether there was any. `origins` is empty for the input itself.
bool find_missing(const Facts& facts, const ValidationOptions& options, std::span<const InstructionIndex> origins,
                  std::vector<Requirement>& found) {
  const std::size_t known = found.size();
  for (const Diagnostic& diagnostic : diagnose(facts, options)) {
    const auto is_same = [&](const Requirement& one) {
      return one.capability == diagnostic.fix_value && one.extension == diagnostic.fix_name;
    };
    if (diagnostic.fix != validate::requirements_pass(options) || std::ranges::any_of(found, is_same)) continue;
    const InstructionIndex at = diagnostic.instruction;
    found.push_back({diagnostic.fix_value, diagnostic.fix_name, origins.empty() || at == none ? at : origins[at]});
  }
  return found.size() > known;
}

Reason reason_for(const Requirement& one) {
  if (one.extension.empty()) {
    return {why::capability, {enumerant_name(OperandKind::Capability, one.capability), InstructionAt{one.needed_by}}};
  }
  if (one.needed_by == none) return {why::extension_of_capability, {one.extension}};
  return {why::extension, {one.extension, InstructionAt{one.needed_by}}};
}

// A capability may need an extension in turn, so validation runs until it asks for nothing new.
Result<Outcome> declare_for(const Facts& facts, const ValidationOptions& options) {
  const Module& module = facts.module();
  if (auto refusal = Unexplained(module).refuse_if_cut_short()) return std::unexpected(std::move(*refusal));

  Outcome outcome;
  std::vector<Requirement> requirements;
  for (bool has_grown = find_missing(facts, options, {}, requirements); has_grown;) {
    outcome.rewrite = with_declarations(module, requirements);
    if (!outcome.rewrite) break;
    const Module declared = *Module::read(outcome.rewrite->words);
    has_grown = find_missing(Facts(declared), options, outcome.rewrite->origins, requirements);
  }
  for (const Requirement& one : requirements) {
    outcome.decisions.push_back(
        changed(one.needed_by == none ? Instruction() : module[one.needed_by], reason_for(one)));
  }
  return outcome;
}

}  // namespace

Result<Outcome> declare_requirements(const Facts& facts) { return declare_for(facts, {}); }

Result<Outcome> declare_for_vulkan(const Facts& facts) {
  return declare_for(facts, {.target = find_target_environment("vulkan1.4").value_or(TargetEnvironment())});
}

}  // namespace spirv
