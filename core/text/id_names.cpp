#include "text/id_names.h"

#include <algorithm>

#include "module/sentence.h"
#include "text/integers.h"
#include "text/lexer.h"
#include "text/suggested_names.h"

namespace spirv {

/// Gives names in module order. An id keeps the first one that it is offered, with a suffix if that is taken.
class Namer {
 public:
  explicit Namer(const Module& module) : module_(module), names_(module) {
    names_.by_definition_.resize(module.size(), none);
  }

  IdNames run(const NameTable& given) && {
    for (NameIndex index = 0; index < given.size(); ++index) offer(given.value(index), std::string(given.name(index)));
    for (; position_ < module_.size(); ++position_) {
      const bool has_number_to_defend = has_numeric_names_ && module_[position_].result() != 0;
      if (has_number_to_defend || may_suggest_name(module_.opcode(position_))) visit(module_[position_]);
    }
    return std::move(names_);
  }

 private:
  void visit(Instruction instruction) {
    const Id id = named_by(instruction);
    if (is_settled(id)) return;
    std::optional<std::string> name = suggested_name(module_, names_, instruction);
    if (name) {
      offer(id, std::move(*name));
    } else if (id == instruction.result() && has_numeric_names_ && names_.find(names_.text(id)) != 0) {
      offer(id, names_.text(id));
    }
  }

  /// Whether an id has a name, or has been defined and so has its number.
  bool is_settled(Id id) const { return id == 0 || module_.index_of(id) < position_ || !names_.name(id).empty(); }

  /// Whether a name is the number that an earlier id goes by.
  bool is_taken_as_number(std::string_view name) {
    const Id number = decimal_id(name);
    if (number == 0) return false;
    has_numeric_names_ = true;
    return module_.index_of(number) < position_ && names_.name(number).empty();
  }

  void offer(Id id, std::string name) {
    // A type's name holds the names of its parts, so without this limit a long chain would take quadratic space.
    constexpr std::size_t longest_name = 256;
    if (name.size() > longest_name) name = sentence("{}", {id});
    if (name.empty()) name = "_";
    std::ranges::replace_if(name, [](char character) { return !is_name_character(character); }, '_');
    NameTable& table = names_.names_;
    const NameIndex fresh = table.size();
    if (is_taken_as_number(name) || table.add(name, id) != fresh) {
      // Remembering the last suffix keeps thousands of equal names linear.
      const NameIndex stem = next_suffixes_.add(name, 0);
      std::uint32_t suffix = next_suffixes_.value(stem);
      while (table.add(sentence("{}_{}", {name, suffix++}), id) != fresh) continue;
      next_suffixes_.set_value(stem, suffix);
    }
    const InstructionIndex definition = module_.index_of(id);
    (definition == none ? names_.of_undefined_[id] : names_.by_definition_[definition]) = fresh;
  }

  const Module& module_;
  IdNames names_;
  NameTable next_suffixes_;
  InstructionIndex position_ = 0;
  /// Until some name looks like a number, no id's own number can be taken.
  bool has_numeric_names_ = false;
};

IdNames IdNames::friendly(const Module& module, const NameTable& given) { return Namer(module).run(given); }

NameIndex IdNames::name_of_undefined(Id id) const {
  const auto found = of_undefined_.find(id);
  return found == of_undefined_.end() ? none : found->second;
}

std::string IdNames::text(Id id) const { return name(id).empty() ? sentence("{}", {id}) : std::string(name(id)); }

Id IdNames::find(std::string_view name) const {
  const NameIndex index = names_.find(name);
  return index == none ? 0 : names_.value(index);
}

}  // namespace spirv
