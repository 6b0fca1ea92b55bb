#include "wgsl/declarations/decisions.h"

#include <algorithm>

#include "grammar/opcodes.h"
#include "module/named_operands.h"

namespace spirv::wgsl {
namespace {

namespace decorations {
using enum Decoration;

// clang-format off
constexpr Decoration stated[] = {
    Block, BufferBlock, RowMajor, ColMajor, ArrayStride, MatrixStride, Offset,
    DescriptorSet, Binding, InputAttachmentIndex, SpecId, LinkageAttributes, FPRoundingMode,
    BuiltIn, Location, Component, Index, Flat, NoPerspective, Centroid, Sample, Invariant,
};
constexpr Decoration ignored[] = {
    // Permissions and promises, which only help to optimise.
    RelaxedPrecision, NoSignedWrap, NoUnsignedWrap, Uniform, UniformId, Restrict, RestrictPointer, AliasScopeINTEL,
    NoAliasINTEL, Alignment, AlignmentId, MaxByteOffset, MaxByteOffsetId,
    // What the functions really do decides the access mode.
    NonWritable, NonReadable, Constant,
    // The switch over an array of resources serves any index, and the offsets say all about a layout.
    NonUniform, GLSLShared, GLSLPacked,
    // These mean something only with physical pointers or the mode Xfb, which are refused.
    AliasedPointer, XfbBuffer, XfbStride, Stream,
    // For reflection.
    CounterBuffer, UserSemantic, UserTypeGOOGLE,
};
constexpr Decoration noted[] = {NoContraction, FPFastMathMode, Coherent, Volatile, Aliased};
// clang-format on
}  // namespace decorations

namespace modes {
using enum ExecutionMode;

// clang-format off
constexpr ExecutionMode stated[] = {LocalSize, LocalSizeId, DepthReplacing, EarlyFragmentTests};
constexpr ExecutionMode ignored[] = {
    // What WebGPU does anyway.
    OriginUpperLeft,
    // Permissions, promises and hints, which only help to optimise.
    DepthGreater, DepthLess, DepthUnchanged, LocalSizeHint, LocalSizeHintId, ArithmeticPoisonKHR,
    MaximumRegistersINTEL, MaximumRegistersIdINTEL, NamedMaximumRegistersINTEL,
};
// clang-format on
}  // namespace modes

/// A type counts as part of the text, since only what has a value has a spelling.
bool is_in_text(Program& program, Instruction target) {
  const bool is_value = is_variable(target.opcode()) || is_constant(target.opcode());
  if (!is_value || program.module.function_of(target.index()) != none) return true;
  const Spelling& spelling = program.spelling(target.result());
  return spelling.expression || spelling.reference;
}

/// Whether it is a resource, or a type or a group that may describe one.
bool may_be_shared(const Program& program, Instruction target) {
  return target.type() == 0 || program.usage.global(target.result()).is_resource;
}

/// Why a decoration that is stated elsewhere cannot be on this target.
Reason lack_of_statement(const Program& program, Instruction decoration, Decoration kind, Instruction target) {
  if (kind == Decoration::LinkageAttributes && is_variable(target.opcode()) &&
      LinkageType{decoration.words().back()} == LinkageType::Import)
    return why::imported;
  if (kind != Decoration::FPRoundingMode || target.opcode() == Op::FConvert) return {};
  const bool is_group = program.module.function_of(target.index()) == none;
  return is_group ? Reason() : Reason(why::decoration, {std::string_view("FPRoundingMode")});
}

/// The first of the targets that one note is about, and how many there are.
struct Tally {
  Id first = 0;
  std::uint32_t count = 0;

  void add(Id target) { first = count++ == 0 ? target : first; }
  std::string subject() const {
    return count == 1 ? sentence("{} is", {Ref{first}}) : sentence("{} and {} more are", {Ref{first}, count - 1});
  }
};

}  // namespace

Treatment treatment_of(Decoration decoration) {
  if (std::ranges::contains(decorations::stated, decoration)) return Treatment::Stated;
  if (std::ranges::contains(decorations::ignored, decoration)) return Treatment::Ignored;
  return std::ranges::contains(decorations::noted, decoration) ? Treatment::Noted : Treatment::Refused;
}

Treatment treatment_of(ExecutionMode mode) {
  if (std::ranges::contains(modes::stated, mode)) return Treatment::Stated;
  return std::ranges::contains(modes::ignored, mode) ? Treatment::Ignored : Treatment::Refused;
}

void judge_decorations(Program& program) {
  const Module& module = program.module;
  Tally precise;
  Tally aliased;
  for (const InstructionIndex index : module.globals()) {
    const Op opcode = module.opcode(index);
    const bool is_of_member =
        opcode == Op::MemberDecorate || opcode == Op::MemberDecorateString || opcode == Op::MemberDecorateIdEXT;
    if (!is_of_member && opcode != Op::Decorate && opcode != Op::DecorateId && opcode != Op::DecorateString) continue;
    const Instruction decoration = module[index];
    const Decoration kind{decoration.argument(is_of_member ? 2 : 1)};
    const Instruction target = module.definition(as<ops::Decorate>(decoration).target());
    const Treatment treatment = treatment_of(kind);
    if (treatment == Treatment::Ignored || decoration.flaw() != Flaw::None || !target) continue;
    if (!is_in_text(program, target)) continue;
    if (treatment == Treatment::Stated) {
      if (const Reason lack = lack_of_statement(program, decoration, kind, target))
        program.report.refuse(target.index(), lack);
    } else if (treatment == Treatment::Refused) {
      const std::string_view name = enumerant_name(OperandKind::Decoration, std::to_underlying(kind));
      program.report.refuse(target.index(), Reason(why::decoration, {name}));
    } else if (kind == Decoration::NoContraction || kind == Decoration::FPFastMathMode) {
      precise.add(target.result());
    } else if (may_be_shared(program, target) && kind == Decoration::Aliased) {
      aliased.add(target.result());
    } else if (may_be_shared(program, target)) {
      program.report.note(Note::Coherence);
    }
  }
  if (precise.count > 0) {
    program.report.note("precise", precise.subject() +
                                       " to be computed as written (NoContraction or FPFastMathMode). WGSL lets a "
                                       "device fuse and reassociate float arithmetic, so the rounding may differ.");
  }
  if (aliased.count > 0) {
    program.report.note("aliased",
                        aliased.subject() + " Aliased. WebGPU does not let memory that is written be bound twice.");
  }
}

}  // namespace spirv::wgsl
