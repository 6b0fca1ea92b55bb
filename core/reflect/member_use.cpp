#include "reflect/member_use.h"

#include "grammar/opcodes.h"
#include "module/named_operands.h"

namespace spirv::reflect {
namespace {

/// How many instructions in a row are followed, which keeps the recursion shallow.
constexpr std::uint32_t longest_chain = 200;

}  // namespace

void MemberUse::record(FieldIndex root, const AccessSite& site) {
  const Instruction instruction = code_.facts.module()[site.instruction];
  const auto mark = [&](FieldIndex field) {
    if (site.kind != AccessKind::Read) mark_whole(field, &Field::writers);
    if (site.kind == AccessKind::Read && instruction.opcode() == Op::Load) {
      mark_loaded(field, instruction.result());
    } else if (site.kind != AccessKind::Written) {
      mark_whole(field, &Field::readers);
    }
  };
  const bool is_bounded = site.kind != AccessKind::Escapes && instruction.opcode() != Op::CopyMemorySized;
  bool is_found = false;
  if (fields_[root].member_count != 0 && is_bounded) {
    const std::vector<FieldIndex>& found = targets(site.through);
    code_.steps.spend(found.size());
    for (const FieldIndex field : found) {
      if (found.back() == none || fields_[field].root != root) continue;
      mark(field);
      is_found = true;
    }
  }
  if (is_found) return;
  if (site.kind != AccessKind::Read) mark_whole(root, &Field::writers);
  if (site.kind != AccessKind::Written) mark_whole(root, &Field::readers);
}

const std::vector<FieldIndex>& MemberUse::targets(Id pointer, std::uint32_t depth) {
  // A pointer that comes back to itself through a phi finds this first answer.
  const auto [known, is_new] = targets_.try_emplace(pointer, 1, none);
  if (!is_new || depth == longest_chain || !code_.steps.spend()) return known->second;
  const Instruction definition = code_.facts.module().definition(pointer);
  const Op opcode = definition.opcode();
  std::vector<Id> sources;
  if (is_variable(opcode)) {
    const auto root = roots_.find(pointer);
    known->second.clear();
    if (root != roots_.end()) known->second.push_back(root->second);
  } else if (opcode == Op::FunctionParameter) {
    for (const Instruction call : code_.calls_that_give(definition))
      sources.push_back(code_.argument_for(call, pointer));
  } else if (opcode == Op::CopyObject || opcode == Op::Select || opcode == Op::Phi || is_typed_access_chain(opcode)) {
    sources = code_.forwarded_by(definition);
  }
  if (sources.empty()) return known->second;

  std::vector<FieldIndex> found;
  for (const Id source : sources) {
    for (const FieldIndex field : targets(source, depth + 1)) {
      if (!code_.steps.spend(definition.words().size())) return known->second;
      found.push_back(is_typed_access_chain(opcode) ? after_chain(field, definition, source) : field);
    }
  }
  std::ranges::sort(found);
  found.erase(std::ranges::unique(found).begin(), found.end());
  return known->second = std::move(found);
}

FieldIndex MemberUse::after_chain(FieldIndex field, Instruction chain, Id base) const {
  const Constants& constants = code_.facts.constants();
  Type type = constants.types().of_value(base).pointee();
  const bool has_element = chain.opcode() == Op::PtrAccessChain || chain.opcode() == Op::InBoundsPtrAccessChain;
  for (std::size_t at = has_element ? 2 : 1; at < chain.arguments().size() && field != none; ++at) {
    if (type.is_struct()) {
      if (type != fields_[field].type.without_arrays()) return none;
      field = member_of(field, constants.fixed_index(chain.argument(at)).value_or(none));
    }
    type = constants.part_picked(type, chain.argument(at));
  }
  return field;
}

FieldIndex MemberUse::member_of(FieldIndex field, std::uint64_t member) const {
  return member < fields_[field].member_count ? fields_[field].first_member + member : none;
}

/// Some compilers load a whole struct to take one member out of it. The other members are not really read.
void MemberUse::mark_loaded(FieldIndex field, Id value, std::uint32_t depth) {
  if (fields_[field].member_count == 0 || depth == longest_chain || code_.steps.is_spent())
    return mark_whole(field, &Field::readers);
  const std::vector<Instruction> users = code_.users(value);
  // A number that is loaded and dropped counts as read, and so does a struct.
  if (users.empty()) return mark_whole(field, &Field::readers);
  for (const Instruction user : users) {
    FieldIndex part = user.opcode() == Op::CopyObject || user.opcode() == Op::CopyLogical ? field : none;
    if (user.opcode() == Op::CompositeExtract) {
      part = field;
      Type type = code_.facts.types().of_value(value);
      for (const Word index : as<ops::CompositeExtract>(user).indexes()) {
        if (type.is_struct() && part != none) part = member_of(part, index);
        type = type.part(index);
      }
    }
    if (part == none) return mark_whole(field, &Field::readers);
    mark_loaded(part, user.result(), depth + 1);
  }
}

void MemberUse::mark_part(FieldIndex field, Users Field::* users) {
  for (; field != none; field = fields_[field].parent) {
    std::vector<std::uint32_t>& entry_points = (fields_[field].*users).entry_points;
    if (!entry_points.empty() && entry_points.back() == entry_point_) return;
    entry_points.push_back(entry_point_);
    code_.steps.spend(4);
  }
}

void MemberUse::mark_whole(FieldIndex field, Users Field::* users) {
  if (std::exchange((fields_[field].*users).last_of_whole, entry_point_) == entry_point_) return;
  mark_part(field, users);
  for (std::uint32_t member = 0; member < fields_[field].member_count; ++member)
    mark_whole(member_of(field, member), users);
}

}  // namespace spirv::reflect
