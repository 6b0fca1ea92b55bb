#include "module/types.h"
#include "wgsl/declarations/stage.h"
#include "wgsl/program/literals.h"

namespace spirv::wgsl {
namespace {

/// No block of built-ins has more members, and no pointer into one is derived in more steps.
constexpr std::uint32_t farthest = 32;

bool is_point_size(const Program& program, Id target, std::uint32_t member = none) {
  return program.annotations.find(target, Decoration::BuiltIn, member) == std::to_underlying(BuiltIn::PointSize);
}

std::uint32_t point_size_member(const Program& program, const Type& block) {
  for (std::uint32_t member = 0; block.kind == Type::Kind::Struct && member < std::min(block.count, farthest);
       ++member) {
    if (is_point_size(program, block.declaration.result(), member)) return member;
  }
  return none;
}

/// Which member of its variable a pointer points into, or `none` for all of it.
std::uint64_t member_picked_by(const Module& module, Id pointer) {
  std::uint64_t member = none;
  Instruction link = module.definition(pointer);
  for (std::uint32_t step = 0; step < farthest && link.opcode() != Op::Variable; ++step) {
    if (link.arguments().size() > 1) member = integer_constant(module, link.argument(1)).value_or(none);
    link = module.definition(link.argument(0));
  }
  return member;
}

/// Whether writing `value` through a pointer may make a point other than one pixel wide. `value` is 0 if unknown.
bool resizes_points(const Program& program, Id pointer, Id value) {
  const InstructionIndex root = program.usage.root(pointer);
  if (root == none || program.module.opcode(root) != Op::Variable) return false;
  const Instruction variable = program.module[root];
  if (storage_class(variable) != StorageClass::Output) return false;
  if (!is_point_size(program, variable.result())) {
    const std::uint32_t member = point_size_member(program, *program.types[variable.type()].element);
    if (member == none) return false;
    const std::uint64_t picked = member_picked_by(program.module, pointer);
    if (picked != none && picked != member) return false;
    const Instruction whole = program.module.definition(value);
    const bool lists_members = whole.opcode() == Op::ConstantComposite || whole.opcode() == Op::CompositeConstruct;
    if (picked == none) value = lists_members ? whole.argument(member) : 0;
  }
  const std::optional<KnownBits> bits = known_bits(program, value);
  return !bits || !bits->all_within(Scalar::Float, 1, 1);
}

}  // namespace

void refuse_point_sizes(Program& program) {
  for (InstructionIndex index = 0; index < program.module.size(); ++index) {
    const Op opcode = program.module.opcode(index);
    if (opcode != Op::Store && opcode != Op::CopyMemory && opcode != Op::FunctionCall) continue;
    const Instruction writer = program.module[index];
    const auto may_resize = [&](Id pointer) {
      return resizes_points(program, pointer, opcode == Op::Store ? writer.argument(1) : 0);
    };
    if (opcode == Op::FunctionCall ? std::ranges::any_of(writer.arguments(), may_resize)
                                   : may_resize(writer.argument(0))) {
      program.report.refuse(index, "WebGPU's points are always one pixel wide");
    }
  }
}

}  // namespace spirv::wgsl
