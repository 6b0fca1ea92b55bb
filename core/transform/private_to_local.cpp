#include <algorithm>
#include <memory>

#include "grammar/opcodes.h"
#include "module/named_operands.h"
#include "module/sections.h"
#include "transform/debug_info.h"
#include "transform/mentions.h"
#include "transform/overwriting.h"
#include "transform/pass.h"
#include "transform/pointer_types.h"
#include "transform/repetition.h"

namespace spirv {
namespace {

namespace why {
constexpr ReasonCode moved{"moved into {}, the only function that uses it: {}"};
constexpr ReasonCode runs_once{"that function runs at most once an invocation"};
constexpr ReasonCode never_written{"it is never written, so every call sees the same value"};
constexpr ReasonCode never_read{"it is never read"};
constexpr ReasonCode overwritten{"every call writes all of it before reading it"};
constexpr ReasonCode has_addresses{
    "kept: the module has the Addresses capability, so pointers can be made in ways that cannot be followed"};
constexpr ReasonCode cut_short{
    "kept: the end of the module cannot be read, and an unknown instruction there may use it"};
constexpr ReasonCode defined_twice{"kept: its id is defined twice"};
constexpr ReasonCode linked{"kept: it has a linkage name, so another module can see it"};
constexpr ReasonCode built_in{"kept: it is a built-in, so its value comes from outside the module"};
constexpr ReasonCode no_ids_left{"kept: moving it needs a new id, and the id bound cannot grow past {}"};
// The part of these says why the function may run more than once.
constexpr ReasonCode called_from_outside{"kept: {}, so another module can call it"};
constexpr ReasonCode reentered{"kept: {}, so one call may read what another wrote"};
constexpr ReasonCode may_carry_state{"kept: {}, and may read what the last call wrote"};
constexpr ReasonCode carries_state{"kept: {}, and reads what the last call wrote"};
constexpr ReasonCode partly_written{
    "kept: {}, and reads it before all of it is written, so may see what the last call wrote"};
}  // namespace why

/// Why a variable may move, or as the error why it stays.
using Verdict = std::expected<Reason, Reason>;

Verdict stays(const Reason& reason) { return std::unexpected(reason); }

/// What keeps every variable of a module where it is, or nothing.
Reason general_obstacle(const Module& module) {
  // GenericPointer implies Addresses.
  if (declares_capability(module, Capability::Addresses) || declares_capability(module, Capability::GenericPointer)) {
    return why::has_addresses;
  }
  return module.tail().empty() ? Reason() : why::cut_short;
}

/// Marks each instruction whose result id another instruction has too.
std::vector<bool> ambiguous_definitions(const Module& module) {
  std::vector<bool> is_ambiguous(module.size());
  for (const Instruction instruction : module) {
    const InstructionIndex first = module.index_of(instruction.result());
    if (first != none && first != instruction.index()) is_ambiguous[first] = is_ambiguous[instruction.index()] = true;
  }
  return is_ambiguous;
}

/// A Private variable lasts for the invocation, and a Function variable for one call. They differ only if a later
/// call can see what an earlier one wrote.
class Mover {
 public:
  explicit Mover(const Facts& facts)
      : facts_(facts),
        module_(facts.module()),
        unexplained_(module_),
        is_ambiguous_(ambiguous_definitions(module_)),
        repetitions_(facts, unexplained_),
        searches_(module_.functions().size()),
        edits_(module_),
        pointer_types_(facts, unexplained_, edits_, StorageClass::Function),
        debug_locals_(facts, edits_) {}

  Verdict try_to_move(Instruction variable) {
    if (is_ambiguous_[variable.index()]) return stays(why::defined_twice);
    if (facts_.annotations().has(variable.result(), Decoration::LinkageAttributes)) {
      return stays(why::linked);
    }
    if (facts_.annotations().has(variable.result(), Decoration::BuiltIn)) {
      return stays(why::built_in);
    }
    const auto uses = follow_variable(facts_, unexplained_, variable);
    if (!uses) return stays(uses.error());
    Verdict verdict = judge_lifetime(*uses);
    if (!verdict) return verdict;
    if (const std::uint32_t needed = ids_needed(*uses); needed > 0 && needed > edits_.ids_left()) {
      return stays(Reason(why::no_ids_left, {portable_id_bound}));
    }
    move(variable, *uses);
    return Reason(why::moved, {Ref{module_.functions()[uses->function].id}, *verdict});
  }

  std::optional<Rewrite> commit() {
    drop_stale_mentions(edits_);
    return edits_.commit();
  }

 private:
  Verdict judge_lifetime(const VariableUses& uses) {
    const Repeats cause = repetitions_.cause(uses.function);
    if (cause == Repeats::Never) return why::runs_once;
    const auto stays_because = [&](const ReasonCode& code) {
      return stays(Reason(code, {repetitions_.explain(uses.function)}));
    };
    if (cause == Repeats::Exported) return stays_because(why::called_from_outside);
    if (std::ranges::all_of(uses.accesses, &MemoryUse::is_read)) return why::never_written;
    if (std::ranges::none_of(uses.accesses, &MemoryUse::is_read)) return why::never_read;
    if (repetitions_.is_reentrant(uses.function)) return stays_because(why::reentered);

    switch (overwritten(uses)) {
      case Overwritten::Always: return why::overwritten;
      case Overwritten::Unknown: return stays_because(why::may_carry_state);
      case Overwritten::NotAlways: break;
    }
    const auto is_whole = [](const MemoryUse& access) { return access.is_read || access.written.covers({}); };
    if (std::ranges::all_of(uses.accesses, is_whole)) return stays_because(why::carries_state);
    return stays_because(why::partly_written);
  }

  Overwritten overwritten(const VariableUses& uses) {
    const Function& function = module_.functions()[uses.function];
    std::optional<std::unique_ptr<OverwriteSearch>>& search = searches_[uses.function];
    if (!search) {
      search =
          unexplained_.knows_branches_of(function) ? std::make_unique<OverwriteSearch>(module_, function) : nullptr;
    }
    return *search ? (*search)->run(uses.accesses) : Overwritten::Unknown;
  }

  std::uint32_t ids_needed(const VariableUses& uses) const {
    std::vector<Id> types;
    types.reserve(uses.pointers.size());
    for (const InstructionIndex pointer : uses.pointers) types.push_back(module_[pointer].type());
    std::uint32_t count = pointer_types_.count_missing(types);
    for (const InstructionIndex description : uses.descriptions)
      count += debug_locals_.ids_needed(module_[description]);
    return count;
  }

  void move(Instruction variable, const VariableUses& uses) {
    constexpr std::size_t type_word = 1;
    for (const InstructionIndex pointer : uses.pointers) {
      edits_.set_word(pointer, type_word, pointer_types_.counterpart(module_[pointer].type()));
    }
    edits_.set_word(variable.index(), ops::Variable::storage_class_word, std::to_underlying(StorageClass::Function));
    edits_.move(variable.index(), Place::after(module_.blocks(module_.functions()[uses.function]).front().begin));
    for (const InstructionIndex description : uses.descriptions) {
      debug_locals_.make_local(module_[description], uses.function);
    }
  }

  const Facts& facts_;
  const Module& module_;
  const Unexplained unexplained_;
  const std::vector<bool> is_ambiguous_;
  const Repetitions repetitions_;
  /// By function, once needed; null if its branches are not all known.
  std::vector<std::optional<std::unique_ptr<OverwriteSearch>>> searches_;
  Edits edits_;
  PointerTypes pointer_types_;
  DebugLocals debug_locals_;
};

}  // namespace

Result<Outcome> private_to_local(const Facts& facts) {
  const Module& module = facts.module();
  const Reason obstacle = general_obstacle(module);
  Outcome outcome;
  // Most modules have no Private variable, and then need no analysis.
  std::optional<Mover> mover;
  for (const InstructionIndex index : module.globals()) {
    if (!is_variable(module.opcode(index)) || storage_class(module[index]) != StorageClass::Private) continue;
    if (!mover && !obstacle) mover.emplace(facts);
    const Verdict verdict = mover ? mover->try_to_move(module[index]) : stays(obstacle);
    outcome.decisions.push_back(verdict ? changed(module[index], *verdict) : unchanged(module[index], verdict.error()));
  }
  if (mover) outcome.rewrite = mover->commit();
  return outcome;
}

}  // namespace spirv
