#include "analysis/access.h"

#include <map>
#include <set>

#include "analysis/handle_steps.h"
#include "grammar/opcodes.h"
#include "module/named_operands.h"
#include "semantics/operation.h"

namespace spirv {
namespace {

/// A value that holds a handle to the variable, and whose users are to be looked at.
struct Lead {
  Id value;
  HandlePlace place;
  /// As in `AccessSite`.
  std::uint32_t call = none;
  /// If set, this instruction stored the handle through the value, and what is sought is the variable that it is in
  /// now.
  InstructionIndex stored_by = none;
};

/// A way in which a handle goes back to a caller: as the result, or stored through a parameter.
struct Exit {
  Lead lead;
  std::uint32_t parameter = none;
};

/// One parameter with the handle at one place. What comes back from it goes only to the calls that passed it so.
struct Entrance {
  std::vector<HandingCall> callers;
  std::vector<Exit> exits;
};

class AccessFinder {
 public:
  AccessFinder(const Facts& facts, const ReachedCode& code, const Adjacency& parameters, std::int64_t& steps_left)
      : module_(facts.module()),
        constants_(facts.constants()),
        code_(code),
        parameters_(parameters),
        steps_left_(steps_left) {}

  Accesses find(Instruction variable) && {
    const StorageClass storage = storage_class(variable);
    holds_descriptors_ = storage != StorageClass::Private && storage != StorageClass::Function;
    add({variable.result()});
    for (std::size_t turn = 0; turn < leads_.size() && steps_left_ > 0; ++turn) {
      const Lead lead = leads_[turn];
      if (lead.stored_by != none) {
        seek_variable(lead);
      } else {
        code_.for_each_user(lead.value, [&](Instruction user) { follow(lead, user); });
      }
    }
    found_.is_complete = steps_left_ > 0;
    return std::move(found_);
  }

 private:
  void add(const Lead& lead) {
    --steps_left_;
    const std::uint64_t context = std::uint64_t{lead.call + 1} << 1 | (lead.stored_by != none ? 1 : 0);
    if (seen_.insert({context << 32 | lead.value, lead.place.bits()}).second) leads_.push_back(lead);
  }

  void note(const Lead& lead, Instruction user, AccessKind kind) {
    found_.sites.push_back({user.index(), kind, lead.value, lead.call});
  }

  void pass_on(const Lead& lead, Instruction user, Id to, HandlePlace place, InstructionIndex stored_by = none) {
    if (place.is_lost()) return note(lead, user, AccessKind::Escapes);
    add({to, place, lead.call, stored_by});
  }

  void follow(const Lead& lead, Instruction user) {
    const AppliedOperation operation(module_, user);
    const ExtSet set = operation.set().value_or(ExtSet::Unknown);
    if (is_non_semantic(set) || is_debug_info(set)) return;
    const std::span<const Operand> operands = operation.operands();
    steps_left_ -= static_cast<std::int64_t>(operands.size());
    for (std::size_t position = 0; position < operands.size() && steps_left_ > 0; ++position) {
      if (!operands[position].is_use() || user.word(operands[position]) != lead.value) continue;
      if (!operation.row().is_modelled()) return note(lead, user, AccessKind::Escapes);
      if (user.opcode() == Op::FunctionCall) {
        enter(lead, user, position - 1);
      } else if (user.opcode() == Op::ReturnValue) {
        leave({lead}, user);
      } else if (const OperandRule* rule = operation.rule(position)) {
        use(lead, user, position, rule->use);
      }
    }
  }

  void use(const Lead& lead, Instruction user, std::size_t position, Use how) {
    switch (how) {
      case Use::None: return;
      case Use::Forwarded: return forward(lead, user, position);
      case Use::Stored: return store(lead, user, lead.place);
      case Use::Read: return read(lead, user);
      case Use::Written:
        // To overwrite a local that holds a handle does nothing to the variable.
        if (lead.place.is_whole()) note(lead, user, AccessKind::Written);
        return;
      case Use::ReadAndWritten:
        return note(lead, user, lead.place.is_whole() ? AccessKind::ReadAndWritten : AccessKind::Escapes);
    }
  }

  /// To load or copy a descriptor, or a handle that was put aside, only moves the handle.
  void read(const Lead& lead, Instruction user) {
    const bool is_load = user.opcode() == Op::Load;
    if (!is_load && user.opcode() != Op::CopyMemory) {
      return note(lead, user, lead.place.is_whole() ? AccessKind::Read : AccessKind::Escapes);
    }
    if (lead.place.is_whole()) {
      const Type moved = is_load ? type(user) : constants_.types().of_value(lead.value).pointee();
      const bool is_descriptor = holds_descriptors_ && moved.contains(Trait::Opaque);
      if (!is_descriptor || moved.contains(TypeKind::Int) || moved.contains(TypeKind::Float)) {
        note(lead, user, AccessKind::Read);
      }
      if (!is_descriptor) return;
    }
    if (!is_load) return store(lead, user, lead.place.in_pointee());
    pass_on(lead, user, user.result(), lead.place.in_pointee());
  }

  void forward(const Lead& lead, Instruction user, std::size_t position) {
    if (type(user).contains(TypeKind::Pointer) || type(user).contains(Trait::Opaque)) {
      const std::optional<HandlePlace> place = place_in_result(constants_, user, position, lead.place);
      if (place) pass_on(lead, user, user.result(), *place);
    } else if (user.opcode() != Op::CompositeExtract) {
      note(lead, user, AccessKind::Escapes);
    }
  }

  void store(const Lead& lead, Instruction user, HandlePlace place) {
    if (user.opcode() == Op::MaskedScatterINTEL) return note(lead, user, AccessKind::Escapes);
    const Id pointer = is_variable(user.opcode()) ? user.result() : as<ops::Store>(user).pointer();
    pass_on(lead, user, pointer, place.behind_pointer(), user.index());
  }

  /// Goes one step back from a pointer towards the variable that it points into.
  void seek_variable(const Lead& lead) {
    const Instruction pointer = module_.definition(lead.value);
    if (is_variable(pointer.opcode())) {
      if (storage_class(pointer) == StorageClass::Function) return add({lead.value, lead.place, lead.call});
      if (storage_class(pointer) == StorageClass::Private) return add({lead.value, lead.place});
    } else if (pointer.opcode() == Op::FunctionParameter && module_.function_of(pointer.index()) != none) {
      const auto siblings = parameters_[module_.function_of(pointer.index())];
      const auto position = std::ranges::lower_bound(siblings, pointer.index()) - siblings.begin();
      return leave({lead, static_cast<std::uint32_t>(position)}, pointer);
    }
    if (!seek_bases(lead, pointer)) found_.sites.push_back({lead.stored_by, AccessKind::Escapes, lead.value, none});
  }

  bool seek_bases(const Lead& lead, Instruction pointer) {
    const AppliedOperation operation(module_, pointer);
    bool has_base = false;
    for (std::size_t position = 0; position < operation.operands().size(); ++position) {
      const OperandRule* rule = operation.rule(position);
      const Id base = pointer.word(operation.operands()[position]);
      // The blocks of a phi have no type.
      if (!rule || rule->use != Use::Forwarded || !constants_.types().of_value(base)) continue;
      const HandlePlace place = place_in_base(constants_, pointer, base, lead.place);
      if (place.is_lost()) return false;
      add({base, place, lead.call, lead.stored_by});
      has_base = true;
    }
    return has_base;
  }

  void enter(const Lead& lead, Instruction call, std::size_t position) {
    const FunctionIndex callee = module_.find_function(as<ops::FunctionCall>(call).function());
    if (callee == none || position >= parameters_[callee].size()) return note(lead, call, AccessKind::Escapes);
    const Id parameter = module_[parameters_[callee][position]].result();
    const HandingCall caller{call.index(), lead.call};
    const auto [known, is_new] = entrance_of_.try_emplace({parameter, lead.place.bits()}, entrances_.size());
    if (is_new) {
      entrances_.emplace_back();
      found_.calls.push_back(caller);
      add({parameter, lead.place, known->second});
    }
    Entrance& entrance = entrances_[known->second];
    entrance.callers.push_back(caller);
    for (const Exit& exit : entrance.exits) resume(exit, caller);
  }

  void leave(const Exit& exit, Instruction at) {
    if (exit.lead.call != none) {
      Entrance& entrance = entrances_[exit.lead.call];
      entrance.exits.push_back(exit);
      for (const HandingCall caller : entrance.callers) resume(exit, caller);
      return;
    }
    const FunctionIndex function = module_.function_of(at.index());
    if (function == none || steps_left_ <= 0) return;
    code_.for_each_user(module_.functions()[function].id, [&](Instruction call) {
      if (call.opcode() == Op::FunctionCall) resume(exit, {call.index(), none});
    });
  }

  void resume(const Exit& exit, HandingCall caller) {
    const Instruction call = module_[caller.instruction];
    const Id value = exit.parameter == none ? call.result() : call.argument(1 + exit.parameter);
    add({value, exit.lead.place, caller.previous, exit.lead.stored_by});
  }

  Type type(Instruction instruction) const { return constants_.types()[instruction.type()]; }

  using Key = std::pair<std::uint64_t, std::uint64_t>;

  const Module& module_;
  const Constants& constants_;
  const ReachedCode& code_;
  const Adjacency& parameters_;
  std::int64_t& steps_left_;
  /// An image in a Private variable is a copy, and to use it is no access to that variable.
  bool holds_descriptors_ = false;
  std::vector<Lead> leads_;
  std::set<Key> seen_;
  /// One for each of `found_.calls`.
  std::vector<Entrance> entrances_;
  std::map<Key, std::uint32_t> entrance_of_;
  Accesses found_;
};

}  // namespace

// Parameters follow their `OpFunction`, though line instructions may stand between them.
Adjacency find_parameters(const Module& module) {
  Adjacency parameters;
  for (const Function& function : module.functions()) {
    const InstructionIndex body = function.block_count == 0 ? function.begin : module.blocks(function).front().begin;
    for (InstructionIndex index = function.begin; index < body; ++index) {
      if (module.opcode(index) == Op::FunctionParameter) parameters.add(index);
    }
    parameters.end_node();
  }
  return parameters;
}

Accesses find_accesses(const Facts& facts, const ReachedCode& code, const Adjacency& parameters, Instruction variable,
                       std::int64_t& steps_left) {
  return AccessFinder(facts, code, parameters, steps_left).find(variable);
}

}  // namespace spirv
