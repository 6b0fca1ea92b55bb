#pragma once

#include <map>

#include "reflect/entry_code.h"

namespace spirv::reflect {

/// Records which fields one entry point reads and writes. The access analysis finds the instructions, and this says
/// which members each of them means. Where that cannot be told, it means the whole variable.
class MemberUse {
 public:
  /// `roots` gives the field of each variable.
  MemberUse(const EntryCode& code, const std::map<Id, FieldIndex>& roots, std::vector<Field>& fields,
            std::uint32_t entry_point)
      : code_(code), roots_(roots), fields_(fields), entry_point_(entry_point) {}

  void record(FieldIndex root, const AccessSite& site);
  void mark_whole(FieldIndex field, Users Field::* users);

 private:
  /// The fields that a pointer may point into, of any variable. `none` stands for "anywhere".
  const std::vector<FieldIndex>& targets(Id pointer, std::uint32_t depth = 0);
  FieldIndex after_chain(FieldIndex field, Instruction chain, Id base) const;
  FieldIndex member_of(FieldIndex field, std::uint64_t member) const;
  void mark_part(FieldIndex field, Users Field::* users);
  void mark_loaded(FieldIndex field, Id value, std::uint32_t depth = 0);

  const EntryCode& code_;
  const std::map<Id, FieldIndex>& roots_;
  std::vector<Field>& fields_;
  std::uint32_t entry_point_;
  std::map<Id, std::vector<FieldIndex>> targets_;
};

}  // namespace spirv::reflect
