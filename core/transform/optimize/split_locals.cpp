// Replaces a struct or an array with a variable for each part, so that each part can become a value by itself.
#include <algorithm>

#include "module/named_operands.h"
#include "transform/optimize/locals.h"
#include "transform/optimize/memory.h"

namespace spirv::optimize {
namespace {

constexpr std::uint32_t most_variables_from_one = 64;

namespace why {
constexpr ReasonCode split{"split into a variable for each of its parts"};
constexpr ReasonCode starts_at_part{"starts at the variable of the part that it picked"};
constexpr ReasonCode is_part{"replaced by the variable of the part that it picked"};
constexpr ReasonCode loads_parts{"puts the value together from the variables of its parts"};
constexpr ReasonCode stores_parts{"replaced by a store to the variable of each part"};
}  // namespace why

class Splitter {
 public:
  Splitter(Draft& draft, const Locals& locals) : draft_(draft), locals_(locals), first_part_(locals.all.size(), none) {}

  bool choose(std::size_t& budget) {
    for (std::uint32_t at = 0; at < locals_.all.size(); ++at) {
      const Local& local = locals_.all[at];
      const std::uint32_t count = local.type.count();
      const std::uint64_t cost = std::uint64_t{count} * (2 * local.whole_accesses + 1);
      if (!local.can_split || !local.has_part_accesses || count > most_variables_from_one || cost > budget) continue;
      if (!can_split_initializer(local)) continue;
      budget -= cost;
      first_part_[at] = parts_.size();
      parts_.resize(parts_.size() + count);
    }
    return !parts_.empty();
  }

  void run(NodeIndex function) {
    for (const NodeIndex index : draft_.from(function)) {
      const Instruction instruction = draft_[index];
      const Op opcode = instruction.opcode();
      if (opcode != Op::Load && opcode != Op::Store && !is_plain_chain(opcode)) continue;
      const LocalPointer* base = locals_.pointer(instruction.argument(0));
      if (!base || base->index_count != 0 || first_part_[base->local] == none) continue;
      if (opcode == Op::Load) split_load(instruction, base->local);
      if (opcode == Op::Store) split_store(instruction, base->local);
      if (is_plain_chain(opcode)) shorten_chain(instruction, base->local);
    }
    for (std::uint32_t at = 0; at < locals_.all.size(); ++at) {
      if (first_part_[at] == none) continue;
      draft_.remove(locals_.all[at].node);
      draft_.decide(locals_.all[at].node, true, why::split);
    }
  }

 private:
  bool can_split_initializer(const Local& local) const {
    const Instruction initializer = draft_.definition(as<ops::Variable>(draft_[local.node]).initializer());
    if (!initializer || initializer.opcode() == Op::ConstantNull) return true;
    return initializer.opcode() == Op::ConstantComposite && initializer.arguments().size() == local.type.count() &&
           std::ranges::all_of(initializer.arguments(), [&](Id part) { return draft_.is_global(part); });
  }

  /// A part that nothing uses gets no variable.
  Id part(std::uint32_t at, std::uint32_t number) {
    Id& id = parts_[first_part_[at] + number];
    if (id != 0) return id;
    const Local& local = locals_.all[at];
    const Id type = local.type.part(number).id();
    const Instruction whole = draft_.definition(as<ops::Variable>(draft_[local.node]).initializer());
    const Id initializer =
        whole.opcode() == Op::ConstantNull ? draft_.global(Op::ConstantNull, type) : whole.argument(number);
    id = draft_.add_variable(local.node, type, initializer);
    const Annotations& annotations = draft_.facts().annotations();
    Node& node = draft_.defining(id);
    node.model = draft_.node(local.node).model;
    node.is_relaxed =
        draft_.node(local.node).is_relaxed || annotations.has(local.type.id(), Decoration::RelaxedPrecision, number);
    const std::optional<std::string_view> member = annotations.name(local.type.id(), number);
    draft_.inherit_name(draft_.node_of(id), local.node,
                        member ? sentence(".{}", {*member}) : sentence(".{}", {number}));
    return id;
  }

  void split_load(Instruction load, std::uint32_t local) {
    const Type type = locals_.all[local].type;
    std::vector<Id> values(type.count());
    for (std::uint32_t number = 0; number < values.size(); ++number) {
      values[number] = draft_.add(load.index(), Op::Load, type.part(number).id(), {part(local, number)});
    }
    draft_.rewrite(load.index(), Op::CompositeConstruct, load.type(), values);
    draft_.decide(load.index(), true, why::loads_parts);
  }

  void split_store(Instruction store, std::uint32_t local) {
    const Type type = locals_.all[local].type;
    for (std::uint32_t number = 0; number < type.count(); ++number) {
      const Id value = draft_.add(store.index(), Op::CompositeExtract, type.part(number).id(),
                                  {as<ops::Store>(store).object(), number});
      draft_.add(store.index(), Op::Store, 0, {part(local, number), value});
    }
    draft_.remove(store.index());
    draft_.decide(store.index(), true, why::stores_parts);
  }

  void shorten_chain(Instruction chain, std::uint32_t local) {
    const Id variable = part(local, locals_.path_of(*locals_.pointer(chain.result()))[0]);
    std::vector<Id> arguments(chain.arguments().begin() + 1, chain.arguments().end());
    arguments[0] = variable;
    if (arguments.size() > 1) {
      draft_.rewrite(chain.index(), chain.opcode(), chain.type(), arguments);
    } else {
      draft_.replace(chain.index(), variable);
    }
    draft_.decide(chain.index(), true, arguments.size() > 1 ? why::starts_at_part : why::is_part);
  }

  Draft& draft_;
  const Locals& locals_;
  /// By local: where its parts start in `parts_`, or `none` if it stays whole.
  std::vector<std::uint32_t> first_part_;
  std::vector<Id> parts_;
};

}  // namespace

bool split_locals(Draft& draft, NodeIndex function, const Locals& locals, std::size_t& budget) {
  Splitter splitter(draft, locals);
  if (!splitter.choose(budget)) return false;
  splitter.run(function);
  return true;
}

}  // namespace spirv::optimize
