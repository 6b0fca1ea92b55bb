#pragma once

#include <map>

#include "module/module.h"
#include "text/name_table.h"

namespace spirv {

/// What to call each id of a module, which outlives this.
class IdNames {
 public:
  /// Every id goes by its number.
  static IdNames numbers(const Module& module) { return IdNames(module); }
  /// The friendly names of `spirv-dis`.
  static IdNames friendly(const Module& module);
  /// The friendly names, after the `given` ones: distinct names, each with its id as the value. An absurdly long name
  /// gives way to the number.
  static IdNames labels(const Module& module, const NameTable& given);

  /// Empty for an id that goes by its number. Without the `%`.
  std::string_view name(Id id) const {
    const NameIndex index = by_definition_.empty() ? none : name_index(id);
    return index == none ? std::string_view() : names_.name(index);
  }
  /// The name or the number.
  std::string text(Id id) const;
  /// The id with this name, or 0.
  Id find(std::string_view name) const;

  /// The names that there are, each with its id as the value.
  const NameTable& table() const { return names_; }

 private:
  friend class Namer;
  explicit IdNames(const Module& module) : module_(&module) {}

  NameIndex name_index(Id id) const {
    const InstructionIndex definition = module_->index_of(id);
    return definition != none ? by_definition_[definition] : name_of_undefined(id);
  }
  NameIndex name_of_undefined(Id id) const;

  const Module* module_;
  NameTable names_;
  std::vector<NameIndex> by_definition_;
  std::map<Id, NameIndex> of_undefined_;
};

}  // namespace spirv
