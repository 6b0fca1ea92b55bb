#pragma once

#include <emscripten/val.h>

#include <memory>
#include <optional>

#include "analysis/facts.h"
#include "inspect/sources.h"
#include "text/assembler.h"
#include "text/id_names.h"

namespace spirv::bindings {

/// All that the core keeps for one `Module` object of the API.
class Handle {
 public:
  explicit Handle(Assembly assembly) : assembly_(std::move(assembly)), facts_(module()) {}
  explicit Handle(Module module) : Handle(Assembly{std::move(module)}) {}
  Handle(const Handle&) = delete;

  /// A handle for a module made from this one, whose ids keep the names that the user wrote. `origins` has, for each
  /// of its instructions, the one here that it came from or `none`.
  std::unique_ptr<Handle> derive(Module module, std::span<const InstructionIndex> origins) const;

  const Module& module() const { return assembly_.module; }
  const Facts& facts() const { return facts_; }
  const LineMap& lines() const { return assembly_.lines; }
  const Sources& sources() const;

  /// The names that the user wrote in assembly, and otherwise the friendly names.
  const IdNames& labels() const;
  /// What the listing calls an id, without the `%`.
  std::string label(Id id) const { return labels().text(id); }
  /// A sentence from the core, with each `%12` outside quotes replaced by that id's label.
  std::string with_labels(std::string_view sentence) const;

 private:
  Assembly assembly_;
  Facts facts_;
  mutable std::optional<IdNames> labels_;
  mutable std::optional<Sources> sources_;
};

/// Hands a new handle to JavaScript, which deletes it.
emscripten::val give(std::unique_ptr<Handle> handle);

inline emscripten::val index_or_undefined(std::uint32_t index) {
  return index == none ? emscripten::val::undefined() : emscripten::val(index);
}

}  // namespace spirv::bindings
