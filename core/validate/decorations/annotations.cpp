#include <algorithm>

#include "validate/decorations/codes.h"
#include "validate/decorations/decoration_rules.h"

namespace spirv::validate {
namespace {

/// `argument` is where the struct is, and the member's number comes next.
bool check_member(Context& context, Instruction at, std::size_t argument) {
  const Id id = at.argument(argument);
  const Word member = at.argument(argument + 1);
  const Type type = context.type(id);
  if (member < type.members().size()) return true;
  if (type.is_struct()) {
    context
        .error(code::no_such_member, at, "{} names member {} of {}, which has {}, counted from 0.",
               {at.opcode(), member, Ref{id}, counted(type.count(), "member")})
        .mark_argument(argument + 1);
  } else {
    context
        .error(code::no_such_member, at, "{} needs a struct type, and {} is an {}.",
               {at.opcode(), Ref{id}, context.definition(id).opcode()})
        .mark_argument(argument);
  }
  return false;
}

bool takes_ids(Decoration kind) {
  const OperandSpecs parameters = find_enumerant(OperandKind::Decoration, std::to_underlying(kind))->parameters;
  // That one has an id, and its extension applies it with OpDecorate.
  return kind != Decoration::ConditionalINTEL &&
         std::ranges::contains(parameters, OperandCategory::Id, &OperandSpec::category);
}

void report_misuse(Context& context, Instruction at, std::size_t argument, const char* pattern, Terms terms) {
  context.error(code::wrong_annotation, at, pattern, terms).mark_argument(argument);
  context.set_unsound(at);
}

void check_parameters_come_first(Context& context, Instruction at, std::size_t first) {
  const Instruction target = context.definition(at.argument(0));
  for (std::size_t argument = first; argument < at.arguments().size(); ++argument) {
    const Instruction parameter = context.definition(at.argument(argument));
    // For OpDecorateId, the order of declarations reports one that comes later.
    const bool is_reported = at.opcode() == Op::DecorateId && parameter.index() > target.index();
    if (!parameter || parameter.index() < target.index() || is_reported) continue;
    report_misuse(context, at, argument, "The parameter {} has to be declared before {}, which it decorates.",
                  {parameter, target});
  }
}

void check_decorate(Context& context, Instruction at) {
  const Decoration kind{at.argument(1)};
  if (takes_ids(kind)) {
    report_misuse(context, at, 1, "{} takes an id, so it is applied with OpDecorateId and not OpDecorate.", {kind});
  }
}

void check_decorate_id(Context& context, Instruction at) {
  const Decoration kind{at.argument(1)};
  if (context.definition(at.argument(0)).opcode() == Op::DecorationGroup) {
    report_misuse(context, at, 0, "OpDecorateId cannot decorate the group {}.", {Ref{at.argument(0)}});
  } else if (!takes_ids(kind)) {
    report_misuse(context, at, 1, "{} takes no id, so it is applied with OpDecorate and not OpDecorateId.", {kind});
  } else {
    check_parameters_come_first(context, at, 2);
  }
}

void check_member_decorate_id(Context& context, Instruction at) {
  if (!check_member(context, at, 0)) return;
  const Decoration kind{at.argument(2)};
  if (kind == Decoration::OffsetIdEXT) return check_parameters_come_first(context, at, 3);
  report_misuse(context, at, 2, "OpMemberDecorateIdEXT applies only OffsetIdEXT, and here has {}.", {kind});
}

bool check_group(Context& context, Instruction at) {
  const Instruction group = context.definition(at.argument(0));
  if (group.opcode() != Op::DecorationGroup) {
    report_misuse(context, at, 0, "{} needs a decoration group, and {} is an {}.",
                  {at.opcode(), group, group.opcode()});
  } else if (group.index() > at.index()) {
    report_misuse(context, at, 0, "The group {} has to be declared before the {} that applies it.",
                  {group, at.opcode()});
  }
  return context.is_sound(at);
}

void check_group_decorate(Context& context, Instruction at) {
  if (!check_group(context, at)) return;
  // Each has a target in its high half, and its place in its low half.
  std::vector<std::uint64_t> targets;
  for (std::size_t argument = 1; argument < at.arguments().size(); ++argument) {
    const Instruction target = context.definition(at.argument(argument));
    targets.push_back(std::uint64_t{target.result()} << 32 | argument);
    if (target.opcode() != Op::DecorationGroup) continue;
    report_misuse(context, at, argument, "A group cannot be applied to {}, which is a group itself.", {target});
  }
  std::ranges::sort(targets);
  for (std::size_t next = 1; next < targets.size(); ++next) {
    const Id id = targets[next] >> 32;
    if (id != targets[next - 1] >> 32) continue;
    report_misuse(context, at, static_cast<Word>(targets[next]), "OpGroupDecorate lists {} more than once.", {Ref{id}});
  }
}

void check_group_member_decorate(Context& context, Instruction at) {
  if (!check_group(context, at)) return;
  for (std::size_t argument = 1; argument < at.arguments().size(); argument += 2) check_member(context, at, argument);
}

/// spirv-val passes over such an instruction, and so in Vulkan it misses what a resource or an interface needs.
void check_takes_string(Context& context, Instruction at, std::size_t argument) {
  using enum Decoration;
  const Decoration kind{at.argument(argument)};
  if (std::ranges::contains(at.operands(), OperandCategory::String, &Operand::category)) return;
  const bool is_needed =
      std::ranges::contains(std::array{Location, Binding, DescriptorSet, Block, BufferBlock, Offset}, kind);
  context.error(code::wrong_annotation, at, "{} takes no string, so it is not applied with {}.", {kind, at.opcode()})
      .mark_argument(argument)
      .as_warning(!context.is_vulkan() || !is_needed);
}

void check_decorate_string(Context& context, Instruction at) {
  check_takes_string(context, at, 1);
  if (context.definition(at.argument(0)).opcode() != Op::DecorationGroup) return;
  report_misuse(context, at, 0, "OpDecorateString cannot decorate the group {}.", {Ref{at.argument(0)}});
}

void check_member_string(Context& context, Instruction at) {
  check_takes_string(context, at, 2);
  // spirv-val does not look at this instruction.
  if (!check_member(context, at, 0)) context.last().as_warning();
}

}  // namespace

void add_annotation_rules(Rules& rules) {
  rules.on({Op::MemberName, Op::MemberDecorate},
           [](Context& context, Instruction at) { check_member(context, at, 0); });
  rules.on(Op::MemberDecorateString, check_member_string);
  rules.on(Op::MemberDecorateIdEXT, check_member_decorate_id);
  rules.on(Op::Decorate, check_decorate);
  rules.on(Op::DecorateId, check_decorate_id);
  rules.on(Op::DecorateString, check_decorate_string);
  rules.on(Op::GroupDecorate, check_group_decorate);
  rules.on(Op::GroupMemberDecorate, check_group_member_decorate);
}

}  // namespace spirv::validate
