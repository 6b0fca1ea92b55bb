#pragma once

#include <emscripten/val.h>

#include "analysis/facts.h"
#include "module/module.h"

namespace spirv::bindings {

/// All that the core keeps for one `Module` object of the API.
class Handle {
 public:
  explicit Handle(Module module) : module_(std::move(module)), facts_(module_) {}
  Handle(const Handle&) = delete;

  const Module& module() const { return module_; }
  const Facts& facts() const { return facts_; }

  /// What the listing calls an id, without the `%`.
  std::string label(Id id) const;
  /// A sentence from the core, with each `%12` outside quotes replaced by that id's label.
  std::string with_labels(std::string_view sentence) const;

 private:
  Module module_;
  Facts facts_;
};

/// Hands a new handle to JavaScript, which deletes it.
emscripten::val give(std::unique_ptr<Handle> handle);

}  // namespace spirv::bindings
