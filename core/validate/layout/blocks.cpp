#include <algorithm>

#include "validate/layout/codes.h"
#include "validate/layout/placement.h"

namespace spirv::validate {
namespace {

/// Checks the offsets and strides of every type that one rule reaches, each type once.
class BlockChecker {
 public:
  /// `is_faulty` is by type and is shared between the rules, so that a type which breaks two is reported for one.
  BlockChecker(Context& context, const Placement& placement, std::vector<bool>& is_faulty)
      : context_(context), layouts_(context.facts().layouts()), placement_(placement), is_faulty_(is_faulty) {}

  void check(Type type);

 private:
  Finding report(const Code& code, Type type, Instruction at, const char* pattern, Terms terms);
  bool check_alignment(Type type, Instruction at, std::uint64_t bytes, Word alignment, Target target, Type part);
  void check_array(Type array, MatrixLayout matrix);
  void check_matrix(Type type, std::uint32_t index);
  void check_struct(Type type);
  bool check_straddle(Type type, std::uint32_t index, const Spacing& offset);
  /// As `Placement::room`, and 0 where that rests on a fault.
  std::uint64_t room(Type type, MatrixLayout matrix) const;

  Context& context_;
  const Layouts& layouts_;
  const Placement& placement_;
  std::vector<bool>& is_faulty_;
};

Finding BlockChecker::report(const Code& code, Type type, Instruction at, const char* pattern, Terms terms) {
  is_faulty_[type.index()] = true;
  const LaidOut& root = *placement_.root(type);
  const Finding finding = context_.error(code, at, pattern, terms).related(root.by);
  if (at.result() == 0) finding.mark_word(at.words().size() - 1);
  if (root.by.opcode() == Op::AbortKHR) return finding.append(" It is the message of an OpAbortKHR.");
  return finding.append(" It is in {} storage through {}.", {root.storage, root.by});
}

std::uint64_t BlockChecker::room(Type type, MatrixLayout matrix) const {
  if (!type || is_faulty_[type.index()] || is_faulty_[type.without_arrays().index()]) return 0;
  if (const std::uint64_t given = descriptor_layout(context_, type).size) return given;
  return placement_.room(type, matrix);
}

bool BlockChecker::check_alignment(Type type, Instruction at, std::uint64_t bytes, Word alignment, Target target,
                                   Type part) {
  if (bytes % alignment == 0) return true;
  const Decoration kind{at.argument(at.arguments().size() - 2)};
  const Finding finding = report(code::misaligned_layout, type, at,
                                 "The {} of {}{} is {}, where the {} rule needs a multiple of {} for {}.",
                                 {kind, member_of(context_, target), Ref{target.id}, bytes,
                                  rule_name(placement_.rule()), alignment, Described{part.id()}});
  if (!part.contains(Trait::Opaque) && bytes % context_.facts().layouts(LayoutRule::Scalar).alignment(part) == 0) {
    finding.append(" The scalar block layout would allow it.");
  }
  return false;
}

void BlockChecker::check_array(Type array, MatrixLayout matrix) {
  if (is_faulty_[array.index()]) return;
  const auto [at, bytes] = stride_of(context_, array);
  if (!at)
    report(code::missing_layout, array, array.declaration(), "The array {} needs an ArrayStride.", {Ref{array.id()}});
  if (!bytes || !check_alignment(array, at, *bytes, placement_.alignment(array, matrix), {array.id()}, array)) return;
  const std::uint64_t least = std::max<std::uint64_t>(room(array.element(), matrix), 1);
  if (*bytes >= least) return;
  report(code::overlapping_layout, array, at, "The stride of {} is {}, where its elements need at least {}.",
         {Ref{array.id()}, *bytes, least});
}

/// A member's decorations lay out the matrices in it, and so settle what the arrays around them need.
void BlockChecker::check_matrix(Type type, std::uint32_t index) {
  // Arrays deeper than this are checked only as far as they are on their own, which keeps the work linear.
  constexpr int most_levels = 16;
  const Target target{type.id(), index};
  const MemberLayout& member = layouts_.members(type)[index];
  const Type matrix = member.type.without_arrays();
  const bool is_row_major = member.matrix.is_row_major;
  const Instruction at = annotation(context_, target, Decoration::MatrixStride);
  const bool has_order = is_row_major || annotation(context_, target, Decoration::ColMajor);
  if (!at || !has_order) {
    report(code::missing_layout, type, type.declaration(), "The matrix in {}{} needs {}.",
           {member_of(context_, target), Ref{type.id()},
            at          ? "RowMajor or ColMajor"
            : has_order ? "a MatrixStride"
                        : "a MatrixStride, and RowMajor or ColMajor"})
        .mark_argument(index);
    return;
  }
  const Word stride = member.matrix.stride.value_or(0);
  if (!check_alignment(type, at, stride, placement_.alignment(matrix, member.matrix), target, matrix)) return;
  const std::uint64_t least =
      scalar_size(matrix.scalar()).value_or(0) * (is_row_major ? matrix.columns() : matrix.rows());
  if (stride < least) {
    report(code::overlapping_layout, type, at, "The MatrixStride of {}{} is {}, where its {} need at least {}.",
           {member_of(context_, target), Ref{type.id()}, stride, is_row_major ? "rows" : "columns", least});
    return;
  }
  Type array = member.type;
  for (int level = 0; level < most_levels && array.is_array(); ++level, array = array.element()) {
    check_array(array, member.matrix);
  }
}

bool BlockChecker::check_straddle(Type type, std::uint32_t index, const Spacing& offset) {
  const Type vector = type.part(index);
  if (!placement_.is_relaxed() || !vector.is_vector()) return true;
  const std::uint64_t size = scalar_size(vector.element()).value_or(0) * vector.count();
  for (std::uint32_t start = 0; start < 16; ++start) {
    const std::uint64_t first = start + offset.bytes.value_or(0);
    if ((placement_.starts(type) >> start & 1) == 0 || !straddles_improperly(first, size)) continue;
    report(code::misaligned_layout, type, offset.at,
           "The vector in {}{} starts {} past a multiple of 16 and is {} bytes long, so it crosses the next one.",
           {member_of(context_, {type.id(), index}), Ref{type.id()}, counted(first % 16, "byte"), size})
        .append(" The scalar block layout would allow it.");
    return false;
  }
  return true;
}

void BlockChecker::check_struct(Type type) {
  // Each has an offset in its high half, and a member in its low half.
  std::vector<std::uint64_t> order;
  for (std::uint32_t index = 0; index < type.count(); ++index) {
    const Spacing offset = offset_of(context_, {type.id(), index});
    const std::size_t reported = context_.diagnostics().size();
    if (!offset.at) {
      report(code::missing_layout, type, type.declaration(), "There is no Offset on {}{}.",
             {member_of(context_, {type.id(), index}), Ref{type.id()}})
          .mark_argument(index);
    }
    if (type.part(index).without_arrays().is_matrix()) check_matrix(type, index);
    if (offset.bytes && context_.diagnostics().size() == reported) order.push_back(*offset.bytes << 32 | index);
  }
  std::ranges::sort(order);

  std::uint32_t previous = none;
  std::uint64_t free_from = 0;
  for (const std::uint64_t key : order) {
    const Target target{type.id(), static_cast<std::uint32_t>(key)};
    const MemberLayout& member = layouts_.members(type)[target.member];
    const Spacing offset = offset_of(context_, target);
    const std::uint64_t start = key >> 32;
    const Word alignment = placement_.alignment(member.type, member.matrix);
    if (!check_alignment(type, offset.at, start, alignment, target, member.type)) continue;
    if (previous != none && type.part(previous).is(TypeKind::RuntimeArray)) {
      report(code::overlapping_layout, type, offset.at,
             "The Offset of {}{} is {}, inside the runtime array in member {}.",
             {member_of(context_, target), Ref{type.id()}, start, previous})
          .standalone("OpTypeRuntimeArray", 4680);
    } else if (start < free_from) {
      report(code::overlapping_layout, type, offset.at,
             "The Offset of {}{} is {}, where the {} rule keeps the bytes before {} for member {}.",
             {member_of(context_, target), Ref{type.id()}, start, rule_name(placement_.rule()), free_from, previous})
          .related(offset_of(context_, {type.id(), previous}).at);
      continue;
    } else if (!check_straddle(type, target.member, offset)) {
      continue;
    }
    previous = target.member;
    free_from = start + room(member.type, member.matrix);
    if (placement_.rule() != LayoutRule::Scalar && member.type.is_aggregate())
      free_from = round_up(free_from, alignment);
  }
}

void BlockChecker::check(Type type) {
  if (!placement_.root(type) || is_faulty_[type.index()] || !type.is_complete() || !context_.is_trusted(type.id()))
    return;
  if (type.is_struct()) {
    check_struct(type);
  } else if (!type.without_arrays().is_matrix() || !stride_of(context_, type).at) {
    check_array(type, {});
  }
}

}  // namespace

void check_block_layouts(Context& context, std::span<const LaidOut> roots) {
  std::vector<bool> is_faulty(context.types().all().size());
  for (const LayoutRule rule : {LayoutRule::Std140, LayoutRule::Std430, LayoutRule::Scalar}) {
    if (!std::ranges::contains(roots, rule, &LaidOut::rule)) continue;
    const Placement placement(context, rule, roots);
    BlockChecker checker(context, placement, is_faulty);
    for (const Type type : context.types().all()) checker.check(type);
  }
}

}  // namespace spirv::validate
