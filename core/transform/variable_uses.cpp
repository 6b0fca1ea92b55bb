#include "transform/variable_uses.h"

#include "grammar/opcodes.h"
#include "module/named_operands.h"
#include "module/sections.h"
#include "semantics/constants.h"
#include "semantics/operation.h"
#include "transform/debug_info.h"
#include "transform/mentions.h"

namespace spirv {
namespace {

namespace why {
constexpr ReasonCode unused{"kept: no function uses it, so there is nowhere to move it"};
constexpr ReasonCode defined_twice{"kept: {} is defined twice"};
constexpr ReasonCode not_private{"kept: the type of {} is not a Private pointer"};
constexpr ReasonCode unknown_user{"kept: {} may use it"};
constexpr ReasonCode shared{"kept: more than one function uses it, such as {} and {}"};
constexpr ReasonCode in_initializer{"kept: its address escapes into the initializer of {}"};
constexpr ReasonCode global_user{
    "kept: its address escapes to {}, which is outside every function and could not name a Function variable"};
constexpr ReasonCode passed{"kept: its address escapes to {}, whose parameter is a Private pointer"};
constexpr ReasonCode stored{"kept: its address escapes: it is stored in {}"};
constexpr ReasonCode not_followed{"kept: its address escapes to {}, and cannot be followed from there"};
}  // namespace why

constexpr Extent nothing{0, 0};

/// What a pointer is known to point at.
struct Target {
  Extent extent;
  Type type;
};

const Target unknown_target{nothing, {}};

Target select_part(const Constants& constants, Target whole, std::span<const Id> indexes) {
  for (const Id index_id : indexes) {
    // Only a plain constant gives this count, so it holds under every specialization.
    const std::uint64_t count = whole.type.is_composite() ? whole.type.count() : 0;
    const std::uint64_t index = constants.fixed_index(index_id).value_or(count);
    const auto [begin, end] = whole.extent;
    if (index >= count || count == UINT32_MAX || end - begin < count) return unknown_target;
    const std::uint64_t width = (end - begin) / count;
    whole = {{begin + index * width, index + 1 == count ? end : begin + (index + 1) * width}, whole.type.part(index)};
  }
  return whole;
}

/// The argument that an instruction derives its result from, or `none` if it derives no pointer.
std::uint32_t base_argument(Op opcode) {
  if (opcode == Op::CopyObject || is_typed_access_chain(opcode)) return 0;
  const bool is_untyped_chain = opcode == Op::UntypedAccessChainKHR || opcode == Op::UntypedInBoundsAccessChainKHR ||
                                opcode == Op::UntypedPtrAccessChainKHR ||
                                opcode == Op::UntypedInBoundsPtrAccessChainKHR;
  return is_untyped_chain ? 1 : none;
}

bool is_private_pointer(const Module& module, Type type) {
  return type.storage_class() == StorageClass::Private && module.function_of(type.declaration().index()) == none &&
         (type.is_untyped_pointer() || type.pointee());
}

class Follower {
 public:
  Follower(const Facts& facts, const Unexplained& unexplained)
      : facts_(facts), module_(facts.module()), types_(facts.types()), unexplained_(unexplained) {}

  std::expected<VariableUses, Reason> run(Instruction variable) && {
    const Type stored = variable.opcode() == Op::Variable ? types_[variable.type()].pointee()
                                                          : types_[as<ops::UntypedVariableKHR>(variable).data_type()];
    add_pointer(variable, {{}, stored});
    Reason obstacle;
    for (std::size_t next = 0; next < targets_.size() && !obstacle; ++next) {
      obstacle = follow(module_[uses_.pointers[next]], targets_[next]);
    }
    if (!obstacle && uses_.function == none) obstacle = why::unused;
    if (!obstacle) return std::move(uses_);
    return std::unexpected(obstacle);
  }

 private:
  void add_pointer(Instruction pointer, Target target) {
    uses_.pointers.push_back(pointer.index());
    targets_.push_back(target);
  }

  /// These give what stands in the way of a move, or nothing.
  Reason follow(Instruction pointer, Target target) {
    const Id id = pointer.result();
    if (module_.index_of(id) != pointer.index()) return Reason(why::defined_twice, {Ref{id}});
    if (!is_private_pointer(module_, types_[pointer.type()])) {
      return Reason(why::not_private, {Ref{id}});
    }
    if (const InstructionIndex unknown = unexplained_.mention_of(id); unknown != none) {
      return Reason(why::unknown_user, {InstructionAt{unknown}});
    }
    // Where the users are is settled first, since that is the plainer reason.
    for (const InstructionIndex user : facts_.users(id)) {
      if (const Reason obstacle = locate(module_[user], id)) return obstacle;
    }
    for (const InstructionIndex user : facts_.users(id)) {
      if (!module_.block_of(user) || record(module_[user], id, target)) continue;
      return why_not_followed(module_[user]);
    }
    return {};
  }

  Reason locate(Instruction user, Id id) {
    if (const Block* block = module_.block_of(user.index())) {
      if (uses_.function == none) uses_.function = block->function;
      if (uses_.function == block->function) return {};
      return Reason(why::shared,
                    {Ref{module_.functions()[uses_.function].id}, Ref{module_.functions()[block->function].id}});
    }
    if (user.opcode() == Op::EntryPoint || only_annotates(module_, user, id)) return {};
    if (described_word(module_, user) == debug_variable_word && user.word(debug_variable_word) == id &&
        uses_.pointers.size() == 1) {
      uses_.descriptions.push_back(user.index());
      return {};
    }
    if (is_variable(user.opcode())) return Reason(why::in_initializer, {Ref{user.result()}});
    return Reason(why::global_user, {InstructionAt{user.index()}});
  }

  void read(Instruction user) { uses_.accesses.push_back({user.index(), true, nothing}); }
  void write(Instruction user, Extent extent) { uses_.accesses.push_back({user.index(), false, extent}); }

  /// False for a use that cannot be followed, or that would not take a Function pointer.
  bool record(Instruction user, Id id, Target target) {
    const Op opcode = user.opcode();
    if (const std::uint32_t base = base_argument(opcode); base != none) {
      if (user.argument(base) != id) return false;
      const bool is_plain = opcode == Op::CopyObject || opcode == Op::AccessChain || opcode == Op::InBoundsAccessChain;
      // Through an untyped pointer, a chain or a copy may see the memory as any type.
      const bool is_exact = is_plain && types_.of_value(id).pointee() == target.type;
      add_pointer(user, is_exact ? select_part(facts_.constants(), target, as<ops::AccessChain>(user).indexes())
                                 : unknown_target);
      return true;
    }
    if (opcode == Op::ImageTexelPointer) {
      read(user);
      return as<ops::ImageTexelPointer>(user).image() == id;
    }
    return is_debug_info(extended_set_of(module_, user)) || record_accesses(user, id, target);
  }

  bool record_accesses(Instruction user, Id id, Target target) {
    const AppliedOperation operation(module_, user);
    const std::size_t earlier = uses_.accesses.size();
    for (std::size_t position = 0; position < operation.operands().size(); ++position) {
      const Operand& operand = operation.operands()[position];
      if (!operand.is_use() || user.word(operand) != id) continue;
      const OperandRule* rule = operation.rule(position);
      const Use use = rule && rule->storage == 0 && operation.row().topic != Topic::Atomics ? rule->use : Use::None;
      if (use != Use::Read && use != Use::Written && use != Use::ReadAndWritten) return false;
      if (use != Use::Written) read(user);
      if (use != Use::Read) write(user, target.type && type_written(user, id) == target.type ? target.extent : nothing);
    }
    return uses_.accesses.size() > earlier;
  }

  /// The type of which an instruction is certain to write a whole value through a pointer; unknown if there is none.
  Type type_written(Instruction user, Id pointer) const {
    if (user.opcode() == Op::Store) return types_.of_value(as<ops::Store>(user).object());
    const bool writes_pointee = user.opcode() == Op::CopyMemory || extended_set_of(module_, user) == ExtSet::Glsl;
    return writes_pointee ? types_.of_value(pointer).pointee() : Type();
  }

  Reason why_not_followed(Instruction user) const {
    if (user.opcode() == Op::FunctionCall) {
      return Reason(why::passed, {Ref{as<ops::FunctionCall>(user).function()}});
    }
    if (user.opcode() == Op::Store) return Reason(why::stored, {Ref{as<ops::Store>(user).pointer()}});
    return Reason(why::not_followed, {InstructionAt{user.index()}});
  }

  const Facts& facts_;
  const Module& module_;
  const Types& types_;
  const Unexplained& unexplained_;
  VariableUses uses_;
  /// One for each of `uses_.pointers`.
  std::vector<Target> targets_;
};

}  // namespace

std::expected<VariableUses, Reason> follow_variable(const Facts& facts, const Unexplained& unexplained,
                                                    Instruction variable) {
  return Follower(facts, unexplained).run(variable);
}

}  // namespace spirv
