#pragma once

#include <emscripten/val.h>

#include <memory>
#include <optional>

#include "analysis/facts.h"
#include "inspect/sources.h"
#include "text/id_names.h"
#include "text/line_map.h"

namespace spirv::wgsl {
class Explanations;
struct Options;
}  // namespace spirv::wgsl

namespace spirv::bindings {

/// All that the core keeps for one `Module` object of the API.
class Handle {
 public:
  explicit Handle(std::shared_ptr<const Module> module, NameTable names = {}, LineMap lines = {})
      : module_(std::move(module)), names_(std::move(names)), lines_(std::move(lines)), facts_(*module_) {}
  explicit Handle(Module module, NameTable names = {}, LineMap lines = {})
      : Handle(std::make_shared<const Module>(std::move(module)), std::move(names), std::move(lines)) {}
  Handle(const Handle&) = delete;

  /// A handle for a module made from this one, whose ids keep the names that the user wrote. `origins` has, for each
  /// of its instructions, the one here that it came from or `none`.
  std::unique_ptr<Handle> derive(Module module, std::span<const InstructionIndex> origins) const;
  /// Likewise for passes that changed nothing. The two handles share one module, and either may outlive the other.
  std::unique_ptr<Handle> derive_unchanged() const;

  const Module& module() const { return *module_; }
  const Facts& facts() const { return facts_; }
  const LineMap& lines() const { return lines_; }
  const Sources& sources() const;
  /// The last ones are kept for as long as the options have the same `key`.
  const wgsl::Explanations& wgsl_explanations(const wgsl::Options& options, const std::string& key) const;
  /// Those that the user wrote in assembly, each with its id.
  const NameTable& written_names() const { return names_; }

  /// The names that the user wrote in assembly, and otherwise the friendly names.
  const IdNames& labels() const;
  /// What the listing calls an id, without the `%`.
  std::string label(Id id) const { return labels().text(id); }
  /// A sentence from the core, with each `%12` outside quotes replaced by that id's label.
  std::string with_labels(std::string_view sentence) const;

 private:
  std::shared_ptr<const Module> module_;
  NameTable names_;
  LineMap lines_;
  Facts facts_;
  mutable std::optional<IdNames> labels_;
  mutable std::optional<Sources> sources_;
  mutable std::shared_ptr<const wgsl::Explanations> wgsl_explanations_;
  mutable std::string wgsl_key_;
};

/// Hands a new handle to JavaScript, which deletes it.
emscripten::val give(std::unique_ptr<Handle> handle);

inline emscripten::val index_or_undefined(std::uint32_t index) {
  return index == none ? emscripten::val::undefined() : emscripten::val(index);
}

}  // namespace spirv::bindings
