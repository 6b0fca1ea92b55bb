#include "validate/decorations/decorated.h"

#include <algorithm>

namespace spirv::validate {
namespace {

/// Each has an id in its high half and a member in its low half.
std::vector<std::uint64_t> target_keys(const Module& module) {
  std::vector<std::uint64_t> keys;
  const auto add = [&](Id id, std::uint32_t member) { keys.push_back(std::uint64_t{id} << 32 | member); };
  for (const InstructionIndex index : module.globals()) {
    const Instruction at = module[index];
    switch (at.opcode()) {
      case Op::Decorate:
      case Op::DecorateId:
      case Op::DecorateString: add(at.argument(0), none); break;
      case Op::MemberDecorate:
      case Op::MemberDecorateIdEXT:
      case Op::MemberDecorateString: add(at.argument(0), at.argument(1)); break;
      case Op::GroupDecorate:
        for (std::size_t word = 2; word < at.words().size(); ++word) add(at.word(word), none);
        break;
      case Op::GroupMemberDecorate:
        for (std::size_t word = 2; word < at.words().size(); word += 2) add(at.word(word), at.word(word + 1));
        break;
      default: break;
    }
  }
  std::ranges::sort(keys);
  keys.erase(std::ranges::unique(keys).begin(), keys.end());
  return keys;
}

}  // namespace

std::vector<Decorated> find_decorated(const Context& context) {
  std::vector<Decorated> found;
  for (const std::uint64_t key : target_keys(context.module())) {
    const Target target{static_cast<Id>(key >> 32), static_cast<std::uint32_t>(key)};
    if (!context.is_trusted(target.id)) continue;
    if (target.is_member() && target.member >= context.type(target.id).members().size()) continue;
    for (const AppliedDecoration& applied : context.annotations().decorations(target.id, target.member)) {
      const Instruction at = context.module()[applied.instruction];
      if (context.is_sound(at)) found.push_back({target, applied.kind, applied.value, at});
    }
  }
  return found;
}

Instruction annotation(const Context& context, Target target, Decoration kind) {
  for (const AppliedDecoration& applied : context.annotations().decorations(target.id, target.member)) {
    if (applied.kind == kind) return context.module()[applied.instruction];
  }
  return {};
}

std::string member_of(const Context& context, Target target) {
  if (!target.is_member()) return {};
  const std::string_view name = context.annotations().name(target.id, target.member).value_or("");
  return name.empty() ? sentence("member {} of ", {target.member})
                      : sentence("member {} {} of ", {target.member, Quoted{name}});
}

Type held_type(const Context& context, Target target) {
  return target.is_member() ? context.type(target.id).part(target.member)
                            : held_type(context, context.definition(target.id));
}

bool is_descriptor_heap(const Context& context, Id variable) {
  const BuiltIn built_in{context.annotations().find(variable, Decoration::BuiltIn).value_or(none)};
  return built_in == BuiltIn::ResourceHeapEXT || built_in == BuiltIn::SamplerHeapEXT;
}

}  // namespace spirv::validate
