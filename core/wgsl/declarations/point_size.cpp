#include "module/named_operands.h"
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
    if (is_point_size(program, block.source.id(), member)) return member;
  }
  return none;
}

/// Which member of its variable a pointer points into, or `none` for all of it.
std::uint64_t member_picked_by(const Program& program, Id pointer) {
  std::uint64_t member = none;
  Instruction link = program.module.definition(pointer);
  for (std::uint32_t step = 0; step < farthest && link.opcode() != Op::Variable; ++step) {
    // A copy reads as a chain with no indexes.
    const auto chain = as<ops::AccessChain>(link);
    if (!chain.indexes().empty()) member = program.known.fixed_index(chain.indexes()[0]).value_or(none);
    link = program.module.definition(chain.base());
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
    const std::uint64_t picked = member_picked_by(program, pointer);
    if (picked != none && picked != member) return false;
    const Instruction whole = program.module.definition(value);
    const bool lists_members = whole.opcode() == Op::ConstantComposite || whole.opcode() == Op::CompositeConstruct;
    if (picked == none) value = lists_members ? whole.argument(member) : 0;
  }
  const std::optional<KnownBits> bits = known_bits(program, value);
  return !bits || !bits->all_within(Scalar::Float, 1, 1);
}

/// A size of 0 is undefined, and is what compilers that clear every output start with.
bool starts_resized(const Program& program, Instruction variable) {
  if (storage_class(variable) != StorageClass::Output || !as<ops::Variable>(variable).has_initializer()) return false;
  const Id initializer = as<ops::Variable>(variable).initializer();
  Constant size = program.known.fixed(initializer);
  if (!is_point_size(program, variable.result())) {
    const std::uint32_t member = point_size_member(program, *program.types[variable.type()].element);
    if (member == none) return false;
    size = size.part(member);
  }
  return !size || (size.number() != 0 && size.number() != 1);
}

}  // namespace

void refuse_point_sizes(Program& program) {
  for (InstructionIndex index = 0; index < program.module.size(); ++index) {
    const Op opcode = program.module.opcode(index);
    if (opcode == Op::Variable && starts_resized(program, program.module[index]))
      program.report.refuse(index, why::point_size);
    if (opcode != Op::Store && opcode != Op::CopyMemory && opcode != Op::FunctionCall) continue;
    const Instruction writer = program.module[index];
    const auto may_resize = [&](Id pointer) {
      return resizes_points(program, pointer, opcode == Op::Store ? as<ops::Store>(writer).object() : 0);
    };
    if (opcode == Op::FunctionCall ? std::ranges::any_of(as<ops::FunctionCall>(writer).arguments(), may_resize)
                                   : may_resize(as<ops::Store>(writer).pointer())) {
      program.report.refuse(index, why::point_size);
    }
  }
}

}  // namespace spirv::wgsl
