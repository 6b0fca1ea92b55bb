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
  /// The friendly names of `spirv-dis`. Any `given` names come first: each has its id as its value.
  static IdNames friendly(const Module& module, const NameTable& given = {});

  /// Empty for an id that goes by its number. Without the `%`.
  std::string_view name(Id id) const {
    const NameIndex index = names_.size() == 0 ? none : name_index(id);
    return index == none ? std::string_view() : names_.name(index);
  }
  /// The name or the number.
  std::string text(Id id) const;
  /// The id with this name, or 0.
  Id find(std::string_view name) const;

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
