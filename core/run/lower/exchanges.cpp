// Lowers what passes between lanes: subgroup operations and derivatives. Four kinds of step serve them all.
#include <cmath>

#include "run/lower/lowering.h"

namespace spirv::run {
namespace {

enum class Identity : std::uint8_t { Zero, One, Highest, HighestSigned, LowestSigned };

struct Reduction {
  Operator what;
  Identity identity;
};

/// In the order of the opcodes, from `OpGroupNonUniformIAdd`.
constexpr Reduction reductions[] = {
    {Op::IAdd, Identity::Zero},
    {Op::FAdd, Identity::Zero},
    {Op::IMul, Identity::One},
    {Op::FMul, Identity::One},
    {GlslOp::SMin, Identity::HighestSigned},
    {GlslOp::UMin, Identity::Highest},
    {GlslOp::NMin, Identity::HighestSigned},
    {GlslOp::SMax, Identity::LowestSigned},
    {GlslOp::UMax, Identity::Zero},
    {GlslOp::NMax, Identity::LowestSigned},
    {Op::BitwiseAnd, Identity::Highest},
    {Op::BitwiseOr, Identity::Zero},
    {Op::BitwiseXor, Identity::Zero},
    {Op::LogicalAnd, Identity::Highest},
    {Op::LogicalOr, Identity::Zero},
    {Op::LogicalNotEqual, Identity::Zero},
};

std::uint64_t identity_bits(Identity identity, ScalarFormat format) {
  const FloatLayout* layout = format.layout;
  switch (identity) {
    case Identity::Zero: return 0;
    case Identity::One: return layout ? nearest_float(1.0, *layout) : 1;
    case Identity::Highest: return format.all_bits();
    case Identity::HighestSigned: return layout ? layout->infinity() : format.all_bits() >> 1;
    default: return layout ? layout->infinity() | layout->sign() : (format.all_bits() >> 1) + 1;
  }
}

Number exchange(Lowering& lowering, Exchange what, const Number& value, ScalarFormat format) {
  what.value = {lowering.use(value.low), lowering.use(value.high)};
  what.operand = lowering.use(what.operand);
  lowering.program.exchanges.push_back(what);
  const Slot result = lowering.fresh(2);
  lowering.emit(Code::Exchange, result, 0, 0, lowering.program.exchanges.size() - 1);
  return {result, format.width == 64 ? result + 1 : zero_slot, format};
}

class SubgroupLowering {
 public:
  explicit SubgroupLowering(Lowering& lowering) : lowering_(lowering) {}
  std::optional<Numbers> result(Op opcode, std::size_t first);

 private:
  Number word(std::uint64_t bits) { return lowering_.integer(bits); }
  Number ballot(const Number& vote) { return exchange(lowering_, {Exchange::Kind::Ballot}, vote, word_format); }
  Number any(const Number& vote) { return lowering_.test(Op::INotEqual, ballot(vote), word(0)); }
  Number all(const Number& vote) {
    return lowering_.test(Op::IEqual, ballot(lowering_.apply(Op::LogicalNot, vote)), word(0));
  }
  Number first_lane() { return lowering_.apply(GlslOp::FindILsb, ballot(word(1))); }
  Number bit(const Number& bits, const Number& place) {
    return {lowering_.apply(Op::BitwiseAnd, lowering_.apply(Op::ShiftRightLogical, bits, place), word(1)).low,
            zero_slot, bool_format};
  }
  Numbers read(Numbers values, const Number& lane) {
    for (Number& value : values)
      value = exchange(lowering_, {.kind = Exchange::Kind::Read, .operand = lane.low}, value, value.format);
    return values;
  }
  Number all_equal(const Numbers& values);
  std::optional<Number> source_lane(Op opcode, const Number& operand);
  Numbers scan(const Reduction& reduction);
  Number count_bits();

  Lowering& lowering_;
  const Number lane_{lane_slot};
};

Number SubgroupLowering::all_equal(const Numbers& values) {
  const Numbers firsts = read(values, first_lane());
  Number same = lowering_.integer(1, bool_format);
  for (std::size_t index = 0; index < values.size(); ++index) {
    const Op compare = values[index].format.layout ? Op::FOrdEqual : Op::IEqual;
    same = lowering_.apply(Op::LogicalAnd, same, lowering_.test(compare, values[index], firsts[index]));
  }
  return all(same);
}

std::optional<Number> SubgroupLowering::source_lane(Op opcode, const Number& operand) {
  // The lane's own group of `size`, and within it the place `within`.
  const auto in_cluster = [&](std::uint32_t size, const Number& within) {
    return lowering_.apply(Op::BitwiseOr, lowering_.apply(Op::BitwiseAnd, lane_, word(~(size - 1))),
                           lowering_.apply(Op::BitwiseAnd, within, word(size - 1)));
  };
  switch (opcode) {
    case Op::SubgroupReadInvocationKHR:
    case Op::GroupNonUniformBroadcast:
    case Op::GroupNonUniformShuffle: return operand;
    case Op::GroupNonUniformShuffleXor: return lowering_.apply(Op::BitwiseXor, lane_, operand);
    case Op::GroupNonUniformShuffleUp: return lowering_.apply(Op::ISub, lane_, operand);
    case Op::GroupNonUniformShuffleDown: return lowering_.apply(Op::IAdd, lane_, operand);
    case Op::GroupNonUniformQuadBroadcast: return in_cluster(4, operand);
    case Op::GroupNonUniformQuadSwap:
      return lowering_.apply(Op::BitwiseXor, lane_, lowering_.apply(Op::IAdd, operand, word(1)));
    case Op::GroupNonUniformRotateKHR: {
      const std::uint64_t size = lowering_.constants.integer(lowering_.instruction.argument(3)).value_or(most_lanes);
      return in_cluster(std::min<std::uint64_t>(size, lowering_.request.subgroup_size),
                        lowering_.apply(Op::IAdd, lane_, operand));
    }
    default: return std::nullopt;
  }
}

Numbers SubgroupLowering::scan(const Reduction& reduction) {
  const Instruction instruction = lowering_.instruction;
  Exchange what{.kind = Exchange::Kind::Scan, .operation = GroupOperation{instruction.argument(1)}};
  if (what.operation > GroupOperation::ClusteredReduce)
    lowering_.refuse("Partitioned group operations are not supported.");
  if (what.operation == GroupOperation::ClusteredReduce)
    what.cluster =
        std::clamp<std::uint64_t>(lowering_.constants.integer(instruction.argument(3)).value_or(1), 1, most_lanes);
  Numbers values = lowering_.operand(2);
  const ScalarFormat format = values[0].format;
  what.computation = lowering_.add_computation({reduction.what, format, {{{0, format}, {0, format}}}});
  what.identity = identity_bits(reduction.identity, format);
  for (Number& value : values) value = exchange(lowering_, what, value, format);
  return values;
}

Number SubgroupLowering::count_bits() {
  const GroupOperation operation{lowering_.instruction.argument(1)};
  const BuiltIn which = operation == GroupOperation::InclusiveScan ? BuiltIn::SubgroupLeMask : BuiltIn::SubgroupLtMask;
  const Number counted = operation == GroupOperation::Reduce ? word(lanes_below(lowering_.request.subgroup_size))
                                                             : (*built_in(lowering_, which, word_format))[0];
  return lowering_.convert(Op::BitCount, lowering_.apply(Op::BitwiseAnd, lowering_.operand(2)[0], counted),
                           lowering_.result_format());
}

/// `first` is the position of the first operand after the scope.
std::optional<Numbers> SubgroupLowering::result(Op opcode, std::size_t first) {
  if (opcode >= Op::GroupNonUniformIAdd && opcode <= Op::GroupNonUniformLogicalXor)
    return scan(reductions[std::to_underlying(opcode) - std::to_underlying(Op::GroupNonUniformIAdd)]);
  if (opcode == Op::GroupNonUniformElect) return Numbers{lowering_.test(Op::IEqual, lane_, first_lane())};
  if (opcode == Op::GroupNonUniformBallotBitCount) return Numbers{count_bits()};
  const Numbers value = lowering_.operand(first);
  const bool has_second = lowering_.instruction.arguments().size() > first + 1;
  const Number second =
      has_second ? lowering_.convert(Op::UConvert, lowering_.operand(first + 1)[0], word_format) : Number();
  switch (opcode) {
    case Op::SubgroupAllKHR:
    case Op::GroupNonUniformAll: return Numbers{all(value[0])};
    case Op::SubgroupAnyKHR:
    case Op::GroupNonUniformAny: return Numbers{any(value[0])};
    case Op::SubgroupAllEqualKHR:
    case Op::GroupNonUniformAllEqual: return Numbers{all_equal(value)};
    case Op::SubgroupFirstInvocationKHR:
    case Op::GroupNonUniformBroadcastFirst: return read(value, first_lane());
    case Op::SubgroupBallotKHR:
    case Op::GroupNonUniformBallot: return Numbers{ballot(value[0]), word(0), word(0), word(0)};
    case Op::GroupNonUniformInverseBallot: return Numbers{bit(value[0], lane_)};
    case Op::GroupNonUniformBallotBitExtract: return Numbers{bit(value[0], second)};
    case Op::GroupNonUniformBallotFindLSB:
    case Op::GroupNonUniformBallotFindMSB: {
      const Number bits = lowering_.apply(Op::BitwiseAnd, value[0], word(lanes_below(lowering_.request.subgroup_size)));
      const GlslOp find = opcode == Op::GroupNonUniformBallotFindLSB ? GlslOp::FindILsb : GlslOp::FindUMsb;
      return Numbers{lowering_.convert(find, bits, lowering_.result_format())};
    }
    default: break;
  }
  const std::optional<Number> lane = source_lane(opcode, second);
  return lane ? std::optional(read(value, *lane)) : std::nullopt;
}

}  // namespace

Number derivative(Lowering& lowering, const Number& number, std::uint32_t axis, bool is_coarse) {
  if (!lowering.has_derivatives)
    lowering.refuse("Derivatives are supported in fragment shaders and in linear derivative groups.");
  const ScalarFormat format = number.format;
  const std::uint32_t difference = lowering.add_computation({Op::FSub, format, {{{0, format}, {0, format}}}});
  return exchange(lowering,
                  {.kind = Exchange::Kind::Derivative, .computation = difference, .axis = axis, .is_coarse = is_coarse},
                  number, format);
}

bool lower_exchange(Lowering& lowering) {
  const Op opcode = lowering.instruction.opcode();
  if (opcode >= Op::DPdx && opcode <= Op::FwidthCoarse) {
    // The opcodes come in threes: x, y and the width; plain, fine and coarse.
    const std::uint32_t kind = (std::to_underlying(opcode) - std::to_underlying(Op::DPdx)) % 3;
    Numbers values = lowering.operand(0);
    for (Number& value : values) {
      const auto along = [&](std::uint32_t axis) {
        return derivative(lowering, value, axis, opcode >= Op::DPdxCoarse);
      };
      const auto size_along = [&](std::uint32_t axis) { return lowering.apply(GlslOp::FAbs, along(axis)); };
      value = kind < 2 ? along(kind + 1) : lowering.apply(Op::FAdd, size_along(1), size_along(2));
    }
    lowering.define(values);
    return true;
  }
  const bool has_scope = (opcode >= Op::GroupNonUniformElect && opcode <= Op::GroupNonUniformQuadSwap) ||
                         opcode == Op::GroupNonUniformRotateKHR;
  if (!has_scope && (opcode < Op::SubgroupBallotKHR || opcode > Op::SubgroupReadInvocationKHR)) return false;
  if (has_scope && lowering.constants.integer(lowering.instruction.argument(0)) != std::to_underlying(Scope::Subgroup))
    lowering.refuse("{} is supported only with the scope Subgroup.", {opcode});
  const std::optional<Numbers> result = SubgroupLowering(lowering).result(opcode, has_scope);
  if (result) lowering.define(*result);
  return result.has_value();
}

}  // namespace spirv::run
