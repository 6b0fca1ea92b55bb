#include <map>

#include "grammar/opcodes.h"
#include "module/sections.h"
#include "semantics/constants.h"
#include "transform/pass.h"
#include "transform/unexplained.h"
#include "validate/memory/memory.h"

namespace spirv {
namespace {

namespace why {
constexpr ReasonCode retyped{"made a pointer to {} in {} storage, which is where its base and indexes lead"};
constexpr ReasonCode no_ids{"kept: it needs a new pointer type, and the ids are exhausted"};
constexpr ReasonCode reloaded{"given the type {}, which its pointer {} now points to"};
}  // namespace why

/// What a pointer type says.
struct Pointing {
  StorageClass storage{};
  Id pointee = 0;

  auto operator<=>(const Pointing&) const = default;
};

Pointing pointing_of(Type pointer) { return {pointer.storage_class(), pointer.pointee().id()}; }

class ChainRepair {
 public:
  explicit ChainRepair(const Facts& facts) : facts_(facts), module_(facts.module()), edits_(module_) {
    for (const InstructionIndex index : module_.globals()) {
      const Type type = facts.types().declared_by(module_[index]);
      if (type.pointee() && facts.annotations().decorations(type.id()).empty()) {
        pointer_types_.try_emplace(pointing_of(type), type.id());
      }
    }
  }

  /// A chain's base comes before it, so one pass carries a repair on to the chains and loads that use it.
  Outcome run() && {
    for (const Instruction at : module_) {
      if (at.flaw() != Flaw::None || !module_.block_of(at.index())) continue;
      if (is_typed_access_chain(at.opcode())) repair(at);
      if (at.opcode() == Op::Load) follow_with_load(at);
    }
    return {std::move(decisions_), edits_.commit()};
  }

 private:
  /// The pointee is 0 if the base or an index is at fault.
  Pointing destination(const validate::ChainParts& chain) const {
    const auto repaired = repaired_.find(chain.base);
    const Pointing base =
        repaired != repaired_.end() ? repaired->second : pointing_of(facts_.types().of_value(chain.base));
    Type reached = facts_.types()[base.pointee];
    for (const Id index : chain.indexes) reached = facts_.constants().part_picked(reached, index);
    return {base.storage, reached.id()};
  }

  void repair(Instruction at) {
    const Pointing wanted = destination(validate::access_chain(at));
    const Pointing declared = pointing_of(facts_.types()[at.type()]);
    if (wanted.pointee == 0 || declared.pointee == 0 || wanted == declared) return;
    Id& type = pointer_types_[wanted];
    if (type == 0 && edits_.ids_left() == 0) return decisions_.push_back(unchanged(at, why::no_ids));
    if (type == 0) {
      type = edits_.new_id();
      const Word operands[] = {type, std::to_underlying(wanted.storage), wanted.pointee};
      edits_.insert(Place::before(end_of_declarations(module_)), Op::TypePointer, operands);
    }
    edits_.set_word(at.index(), 1, type);
    repaired_[at.result()] = wanted;
    const std::string_view storage = enumerant_name(OperandKind::StorageClass, std::to_underlying(wanted.storage));
    decisions_.push_back(changed(at, Reason(why::retyped, {Ref{wanted.pointee}, storage})));
  }

  void follow_with_load(Instruction at) {
    const auto repaired = repaired_.find(at.argument(0));
    if (repaired == repaired_.end() || repaired->second.pointee == at.type()) return;
    edits_.set_word(at.index(), 1, repaired->second.pointee);
    decisions_.push_back(changed(at, Reason(why::reloaded, {Ref{repaired->second.pointee}, Ref{at.argument(0)}})));
  }

  const Facts& facts_;
  const Module& module_;
  Edits edits_;
  std::map<Pointing, Id> pointer_types_;
  std::map<Id, Pointing> repaired_;
  std::vector<Decision> decisions_;
};

}  // namespace

Result<Outcome> fix_access_chains(const Facts& facts) {
  if (auto refusal = Unexplained(facts.module()).refuse_if_cut_short()) return std::unexpected(std::move(*refusal));
  return ChainRepair(facts).run();
}

}  // namespace spirv
