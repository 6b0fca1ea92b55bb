#include "transform/variable_uses.h"

#include "grammar/opcodes.h"
#include "module/sections.h"
#include "module/sentence.h"
#include "module/types.h"
#include "transform/debug_info.h"
#include "transform/instructions.h"
#include "transform/mentions.h"

namespace spirv {
namespace {

constexpr Extent nothing{0, 0};

/// What a pointer is known to point at.
struct Target {
  Extent extent;
  Instruction type;
};

const Target unknown_target{nothing, {}};

/// 0 if it is not known.
std::uint64_t part_count(const Module& module, Instruction type) {
  switch (type.opcode()) {
    case Op::TypeStruct: return is_continuation(module, type.index() + 1) ? 0 : type.arguments().size();
    case Op::TypeVector:
    case Op::TypeMatrix: return type.argument(1);
    case Op::TypeArray: return integer_constant(module, type.argument(1)).value_or(0);
    default: return 0;
  }
}

Target select_part(const Module& module, Target whole, std::span<const Id> indexes) {
  for (const Id index_id : indexes) {
    const std::uint64_t count = part_count(module, whole.type);
    const std::uint64_t index = integer_constant(module, index_id).value_or(count);
    const auto [begin, end] = whole.extent;
    // A narrow signed index that is negative is a large one here, since its word is sign-extended.
    if (index >= count || index > INT32_MAX || end - begin < count) return unknown_target;
    const std::uint64_t width = (end - begin) / count;
    whole = {{begin + index * width, index + 1 == count ? end : begin + (index + 1) * width},
             element_type(module, whole.type, index)};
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

bool is_private_pointer(const Module& module, Instruction type) {
  return is_pointer(type) && storage_class(type) == StorageClass::Private && module.function_of(type.index()) == none &&
         (type.opcode() != Op::TypePointer || pointee(module, type));
}

class Follower {
 public:
  Follower(const Facts& facts, const Unexplained& unexplained)
      : facts_(facts), module_(facts.module()), unexplained_(unexplained) {}

  std::expected<VariableUses, std::string> run(Instruction variable) && {
    const Instruction stored = variable.opcode() == Op::Variable ? pointee(module_, module_.definition(variable.type()))
                                                                 : module_.definition(variable.argument(1));
    add_pointer(variable, {{}, stored});
    std::string obstacle;
    for (std::size_t next = 0; next < targets_.size() && obstacle.empty(); ++next) {
      obstacle = follow(module_[uses_.pointers[next]], targets_[next]);
    }
    if (obstacle.empty() && uses_.function == none) obstacle = "no function uses it, so there is nowhere to move it";
    if (obstacle.empty()) return std::move(uses_);
    return std::unexpected(std::move(obstacle));
  }

 private:
  void add_pointer(Instruction pointer, Target target) {
    uses_.pointers.push_back(pointer.index());
    targets_.push_back(target);
  }

  /// These give what stands in the way of a move, or nothing.
  std::string follow(Instruction pointer, Target target) {
    const Id id = pointer.result();
    if (module_.index_of(id) != pointer.index()) return sentence("{} is defined twice", {Ref{id}});
    if (!is_private_pointer(module_, module_.definition(pointer.type()))) {
      return sentence("the type of {} is not a Private pointer", {Ref{id}});
    }
    if (const InstructionIndex unknown = unexplained_.mention_of(id); unknown != none) {
      return sentence("{} may use it", {describe(module_, unknown)});
    }
    // Where the users are is settled first, since that is the plainer reason.
    for (const InstructionIndex user : facts_.users(id)) {
      if (std::string obstacle = locate(module_[user], id); !obstacle.empty()) return obstacle;
    }
    for (const InstructionIndex user : facts_.users(id)) {
      if (!module_.block_of(user) || record(module_[user], id, target)) continue;
      return why_not_followed(module_[user]);
    }
    return {};
  }

  std::string locate(Instruction user, Id id) {
    if (const Block* block = module_.block_of(user.index())) {
      if (uses_.function == none) uses_.function = block->function;
      if (uses_.function == block->function) return {};
      return sentence("more than one function uses it, such as {} and {}",
                      {Ref{module_.functions()[uses_.function].id}, Ref{module_.functions()[block->function].id}});
    }
    if (user.opcode() == Op::EntryPoint || only_annotates(module_, user, id)) return {};
    if (described_word(module_, user) == debug_variable_word && user.word(debug_variable_word) == id &&
        uses_.pointers.size() == 1) {
      uses_.descriptions.push_back(user.index());
      return {};
    }
    if (is_variable(user.opcode()))
      return sentence("its address escapes into the initializer of {}", {Ref{user.result()}});
    return sentence("its address escapes to {}, which is outside every function and could not name a Function variable",
                    {describe(module_, user.index())});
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
      const bool is_exact = is_plain && pointee(module_, type_of(module_, id)).index() == target.type.index();
      add_pointer(user, is_exact ? select_part(module_, target, user.arguments().subspan(1)) : unknown_target);
      return true;
    }
    const auto written_as = [&](Instruction type) {
      return type.index() == target.type.index() ? target.extent : nothing;
    };
    const Extent pointed_at = written_as(pointee(module_, type_of(module_, id)));
    switch (opcode) {
      case Op::Load:
      case Op::ImageTexelPointer: read(user); return user.argument(0) == id;
      case Op::Store: write(user, written_as(type_of(module_, user.argument(1)))); return user.argument(1) != id;
      case Op::CopyMemory:
      case Op::CopyMemorySized:
        if (user.argument(1) == id) read(user);
        if (user.argument(0) == id) write(user, opcode == Op::CopyMemory ? pointed_at : nothing);
        return true;
      default: break;
    }
    const ExtSet set = extended_set_of(module_, user);
    if (const GlslOp number{user.argument(1)};
        set == ExtSet::Glsl && (number == GlslOp::Modf || number == GlslOp::Frexp)) {
      write(user, pointed_at);
      return true;
    }
    if (opcode_name(opcode).starts_with("OpRayQuery")) {
      read(user);
      write(user, nothing);
      return user.argument(0) == id;
    }
    return is_debug_info(set);
  }

  std::string why_not_followed(Instruction user) const {
    if (user.opcode() == Op::FunctionCall) {
      return sentence("its address escapes to {}, whose parameter is a Private pointer", {Ref{user.argument(0)}});
    }
    if (user.opcode() == Op::Store) return sentence("its address escapes: it is stored in {}", {Ref{user.argument(0)}});
    return sentence("its address escapes to {}, and cannot be followed from there", {describe(module_, user.index())});
  }

  const Facts& facts_;
  const Module& module_;
  const Unexplained& unexplained_;
  VariableUses uses_;
  /// One for each of `uses_.pointers`.
  std::vector<Target> targets_;
};

}  // namespace

std::expected<VariableUses, std::string> follow_variable(const Facts& facts, const Unexplained& unexplained,
                                                         Instruction variable) {
  return Follower(facts, unexplained).run(variable);
}

}  // namespace spirv
