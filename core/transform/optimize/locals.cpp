#include "transform/optimize/locals.h"

#include "module/named_operands.h"
#include "module/sections.h"
#include "semantics/constants.h"
#include "transform/debug_info.h"
#include "transform/optimize/memory.h"

namespace spirv::optimize {
namespace {

/// Each write to a part makes a new value of the whole, which is too dear for a long array.
constexpr std::uint32_t most_parts = 256;
constexpr std::uint32_t longest_path = 32;

namespace why {
constexpr ReasonCode unknown_type{"kept: its type is not known"};
constexpr ReasonCode holds_handle{"kept: it holds a handle or a logical pointer, which a phi may not carry"};
constexpr ReasonCode is_volatile{"kept: it is volatile"};
constexpr ReasonCode special_access{"kept: {} has memory operands that a value cannot honour"};
constexpr ReasonCode unknown_index{"kept: {} picks a part by an index that is not a constant within its bounds"};
constexpr ReasonCode too_many_parts{"kept: {} picks one of more than {} parts, or goes more than {} levels deep"};
constexpr ReasonCode escapes{"kept: {} needs its address"};
}  // namespace why

/// The parts of a reason are instructions of the input, so a new one is named by the one that it was made for.
InstructionAt at(Draft& draft, NodeIndex user, const Local& local) {
  return {draft.node(draft.node(user).model == none ? local.node : user).model};
}

}  // namespace

Locals::Locals(Draft& draft, NodeIndex function) : draft_(draft) {
  for (const NodeIndex index : draft.from(function)) {
    draft.node(index).mark = 0;
    ++function_size;
  }
  for (const NodeIndex index : draft.from(function)) {
    const Instruction instruction = draft.refresh(index);
    if (instruction.opcode() == Op::Variable) add_variable(index);
    if (!is_plain_chain(instruction.opcode()) && instruction.opcode() != Op::CopyObject) continue;
    if (const LocalPointer* base = pointer(instruction.argument(0))) add_chain(index, *base);
  }
  if (all.empty()) return;
  for (const NodeIndex index : draft.from(function)) {
    for (const Operand& operand : draft[index].operands()) {
      if (operand.category != OperandCategory::Id) continue;
      if (const LocalPointer* used = pointer(draft[index].word(operand))) note_use(draft[index], operand.offset, *used);
    }
  }
}

const LocalPointer* Locals::pointer(Id id) const {
  const std::uint32_t mark = draft_.defining(id).mark;
  return mark == 0 ? nullptr : &pointers_[mark - 1];
}

void Locals::add_variable(NodeIndex index) {
  const Instruction pointer_type = draft_.definition(draft_[index].type());
  const Type type = pointer_type.opcode() == Op::TypePointer ? draft_.types()[pointer_type.argument(1)] : Type();
  Local local{index, type};
  const Node& node = draft_.node(index);
  if (!type.is_complete()) {
    local.obstacle = why::unknown_type;
  } else if (type.contains(Trait::Opaque) || (type.contains(Trait::LogicalPointer) && !draft_.has_addresses())) {
    local.obstacle = why::holds_handle;
  } else if (node.is_pinned && draft_.facts().annotations().has(node.decorated_as, Decoration::Volatile)) {
    local.obstacle = why::is_volatile;
  }
  local.can_split = !local.obstacle && type.is_aggregate();
  pointers_.emplace_back(all.size(), type);
  draft_.node(index).mark = pointers_.size();
  all.push_back(local);
}

void Locals::add_chain(NodeIndex index, const LocalPointer& base) {
  Local& local = all[base.local];
  LocalPointer chain{base.local, base.type, static_cast<std::uint32_t>(indexes_.size()), base.index_count};
  for (std::uint32_t step = 0; step < base.index_count; ++step)
    indexes_.push_back(Word{indexes_[base.first_index + step]});
  const Words steps = draft_[index].arguments().subspan(1);
  local.has_part_accesses |= !steps.empty();
  if (steps.empty() && base.index_count == 0) local.can_split = false;
  for (const Id step : steps) {
    const std::uint64_t part = draft_.facts().constants().fixed_index(step).value_or(UINT64_MAX);
    const bool is_known = chain.type.is_composite() && part < chain.type.count();
    if (is_known && chain.type.count() <= most_parts && chain.index_count < longest_path) {
      indexes_.push_back(part);
      ++chain.index_count;
      chain.type = chain.type.part(part);
      continue;
    }
    if (!local.obstacle) {
      local.obstacle = is_known ? Reason(why::too_many_parts, {at(draft_, index, local), most_parts, longest_path})
                                : Reason(why::unknown_index, {at(draft_, index, local)});
    }
    if (chain.index_count == 0) local.can_split = false;
    chain.type = {};
    break;
  }
  pointers_.push_back(chain);
  draft_.node(index).mark = pointers_.size();
}

void Locals::note_use(Instruction user, std::size_t word, const LocalPointer& pointer) {
  Local& local = all[pointer.local];
  const Op opcode = user.opcode();
  const bool is_whole = pointer.index_count == 0;
  const bool is_access = opcode == Op::Load || (opcode == Op::Store && word == ops::Store::pointer_word);
  if (word == ops::AccessChain::base_word && draft_.node(user.index()).mark != 0 && opcode != Op::Variable) return;
  if (is_access && is_plain_access(user)) {
    local.whole_accesses += is_whole ? 1 : 0;
    return;
  }
  // A debugger is told of the variable as a whole.
  local.can_split = false;
  if (is_debug_info(extended_set_of(draft_.module(), user))) {
    const bool declares = is_debug_instruction(draft_.module(), user, ShaderDebugOp::DebugDeclare);
    if (declares && is_whole) local.declaration = user.index();
  } else if (!local.obstacle) {
    local.obstacle = Reason(is_access ? why::special_access : why::escapes, {at(draft_, user.index(), local)});
  }
}

}  // namespace spirv::optimize
