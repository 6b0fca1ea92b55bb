#include "validate/decorations/decoration_rules.h"

#include <algorithm>

#include "validate/decorations/codes.h"
#include "validate/interface/interface_rules.h"

namespace spirv::validate {
namespace {

constexpr std::pair<Decoration, Decoration> exclusive_pairs[] = {
    {Decoration::Block, Decoration::BufferBlock},
    {Decoration::Restrict, Decoration::Aliased},
    {Decoration::RestrictPointer, Decoration::AliasedPointer},
    {Decoration::RowMajor, Decoration::ColMajor},
    {Decoration::Offset, Decoration::OffsetIdEXT},
    {Decoration::FPFastMathMode, Decoration::NoContraction},
};

bool exclude_each_other(Decoration first, Decoration second) {
  return std::ranges::contains(exclusive_pairs, std::pair{first, second}) ||
         std::ranges::contains(exclusive_pairs, std::pair{second, first});
}

/// Each of these says one more thing about its target, so it may come many times.
bool may_repeat(const Decorated& one) {
  return one.kind == Decoration::UserSemantic || one.kind == Decoration::FuncParamAttr ||
         one.at.opcode() == Op::DecorateString || one.at.opcode() == Op::MemberDecorateString ||
         one.at.opcode() == Op::DecorateId;
}

/// Whether `one` goes with the decorations that its target has already.
bool check_company(Context& context, const Decorated& one, std::span<const Decorated* const> earlier) {
  for (const Decorated* other : earlier) {
    const bool is_repeat = other->kind == one.kind;
    if (is_repeat ? may_repeat(one) || may_repeat(*other) : !exclude_each_other(other->kind, one.kind)) continue;
    const std::string member = member_of(context, one.target);
    if (is_repeat) {
      context.error(code::repeated_decoration, one.at, "{} is on {}{} more than once. Keep one.",
                    {one.kind, member, Ref{one.target.id}});
    } else {
      context.error(code::conflicting_decoration, one.at, "Both {} and {} are on {}{}. Keep one.",
                    {other->kind, one.kind, member, Ref{one.target.id}});
    }
    context.last()
        .mark_argument(one.kind_argument())
        .related(other->at)
        .as_warning(one.is_through_group() || other->is_through_group());
    return false;
  }
  return true;
}

void check_decorations(Context& context) {
  std::vector<Decorated> built_ins;
  // The first of each kind on the present target, so there are never more than the grammar has decorations.
  std::vector<const Decorated*> earlier;
  for (const Decorated& one : find_decorated(context)) {
    if (!earlier.empty() && earlier[0]->target != one.target) earlier.clear();
    if (!check_company(context, one, earlier)) {
      // A repeat that is only a warning must not hide what is wrong with the decoration itself.
      const bool is_masked = !one.is_through_group() && std::ranges::any_of(earlier, &Decorated::is_through_group);
      if (is_masked && check_decoration_target(context, one)) check_decoration_meaning(context, one);
      continue;
    }
    if (std::ranges::contains(earlier, one.kind, &Decorated::kind)) continue;
    if (context.definition(one.target.id).opcode() != Op::DecorationGroup) {
      if (!check_decoration_target(context, one)) continue;
      check_decoration_meaning(context, one);
      if (one.kind == Decoration::BuiltIn) built_ins.push_back(one);
    } else if (one.kind == Decoration::GLSLShared || one.kind == Decoration::GLSLPacked) {
      check_decoration_meaning(context, one);
    }
    earlier.push_back(&one);
  }
  check_built_ins_and_interfaces(context, built_ins);
}

}  // namespace

void add_decoration_rules(Rules& rules) {
  add_annotation_rules(rules);
  rules.on_module(check_decorations);
  rules.on_module(check_linkage);
}

}  // namespace spirv::validate
