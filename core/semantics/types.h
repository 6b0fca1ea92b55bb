#pragma once

#include <vector>

#include "module/module.h"
#include "semantics/type.h"

namespace spirv {

/// The graph of a module's types, built in one pass. It takes declarations in any order, forward pointers, undefined
/// ids and types that contain themselves, and nothing in it recurses. The module outlives it.
class Types {
 public:
  explicit Types(const Module& module);
  Types(const Types&) = delete;

  const Module& module() const { return module_; }
  /// The type that an id declares; for any other id, the unknown type.
  Type operator[](Id type) const { return at(module_.index_of(type)); }
  /// The same by instruction. The second declaration of an id declares nothing.
  Type declared_by(Instruction declaration) const { return at(declaration.index()); }
  /// The result type of the instruction that defines an id.
  Type of_value(Id value) const { return (*this)[module_.definition(value).type()]; }
  /// Every type, each after its parts. A pointer may come before its pointee.
  std::span<const Type> all() const { return all_; }

  /// The ids that a struct lists, which tell more than `Type::members` where one of them declares no type.
  std::vector<Id> member_ids(Type type) const;

  /// A type of this kind or trait that `type.contains`, or the unknown type.
  static Type find_within(Type type, TypeKind wanted);
  static Type find_within(Type type, Trait wanted);

  /// For each type, by `Type::index`: whether it or a part of it at any depth passes `test`. This takes one pass over
  /// all types, so keep the result.
  template <typename Test>
  std::vector<bool> containing(Test test) const {
    std::vector<bool> found(all_.size());
    for (const Type type : all_) {
      bool has = test(type) || (type.is_composite() && type.element() && found[type.element().index()]);
      for (const Type member : type.members()) has = has || (member && found[member.index()]);
      found[type.index()] = has;
    }
    return found;
  }

 private:
  Type at(InstructionIndex index) const { return index < by_instruction_.size() ? by_instruction_[index] : Type(); }
  const TypeRecord* record_of(Id type) const;
  void declare_parts_first(std::span<const InstructionIndex> declarations);
  void declare(Instruction declaration);
  void add_parts(TypeRecord& record);

  const Module& module_;
  /// These two never grow past what is reserved, since types point into them.
  std::vector<TypeRecord> records_;
  std::vector<Type> members_;
  std::vector<Type> all_;
  /// Up to the last declaration.
  std::vector<Type> by_instruction_;
};

}  // namespace spirv
