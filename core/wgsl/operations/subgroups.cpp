// The operations of the optional feature `subgroups`. The first operand of each is its scope.

#include "wgsl/operations/operation.h"
#include "wgsl/program/literals.h"

namespace spirv::wgsl {
namespace {

using enum Scalar;

/// WGSL rejects a constant that names an invocation past this.
constexpr double last_lane = 127;

// A ballot has a bit for each invocation. `lanes` says how many of them count.
constexpr Helper ballot_bit{"ballot_bit", R"((ballot: $T, lane: u32) -> bool {
  return extractBits(ballot[lane / 32], lane % 32, 1) == 1;
})"};
constexpr Helper ballot_count{"ballot_count", R"((ballot: $T, lanes: u32) -> u32 {
  var count = 0u;
  for (var lane = 0u; lane < lanes; lane += 32) {
    count += countOneBits(extractBits(ballot[lane / 32], 0, lanes - lane));
  }
  return count;
})"};
constexpr Helper ballot_first{"ballot_first", R"((ballot: $T, lanes: u32) -> u32 {
  var lane = 0u;
  while lane < lanes && extractBits(ballot[lane / 32], lane % 32, 1) == 0 {
    lane++;
  }
  return lane;
})"};
constexpr Helper ballot_last{"ballot_last", R"((ballot: $T, lanes: u32) -> u32 {
  var lane = lanes - 1;
  while lane > 0 && extractBits(ballot[lane / 32], lane % 32, 1) == 0 {
    lane--;
  }
  return lane;
})"};

Op opcode_of(const Operation& operation) { return static_cast<Op>(operation.rule.number); }

/// It gets a name at once, so that it runs with the same invocations as the instruction does.
Expression together(Body& body, const Operation& operation, std::string_view function,
                    std::initializer_list<Expression> arguments) {
  return body.share(body.syntax.call(function, arguments, Convergent | Varies), body.program.stem(operation.result));
}

/// Applies a function to a number that is read as `scalar`, and gives a value of the result type.
Expression exchange(Body& body, const Operation& operation, std::string_view function, Id value, Scalar scalar,
                    Expression other = nullptr) {
  const Type& type = operation.type;
  // Booleans travel as integers.
  if (scalar == None) scalar = type.scalar == Bool ? Unsigned : type.scalar;
  const Expression sent = body.convert(body.at_run_time(body.operand(value, type)), type, scalar);
  const Expression received =
      other ? together(body, operation, function, {sent, other}) : together(body, operation, function, {sent});
  return body.convert(received, body.types.numeric(scalar, type.count), type.scalar);
}

Outcome elect(Body& body, const Operation& operation) { return together(body, operation, "subgroupElect", {}); }

Outcome vote(Body& body, const Operation& operation) {
  return together(body, operation, operation.rule.spelling, {body.operand(operation[1], body.types.numeric(Bool))});
}

Outcome all_equal(Body& body, const Operation& operation) {
  const Type& type = body.types.of_value(operation[1]);
  if (!type.is_numeric()) return cannot(why::operand_types);
  const Expression own = body.share(
      body.convert(body.at_run_time(body.operand(operation[1])), type, type.scalar == Bool ? Unsigned : type.scalar));
  const Expression first = body.share(body.syntax.call("subgroupBroadcastFirst", {own}, Convergent | Varies), "first");
  return together(body, operation, "subgroupAll", {body.syntax.call("all", {body.syntax.binary(own, "==", first)})});
}

Outcome broadcast_first(Body& body, const Operation& operation) {
  return exchange(body, operation, "subgroupBroadcastFirst", operation[1], None);
}

/// WGSL's own functions want a constant, or one that is the same throughout the subgroup. `subgroupShuffle` does not.
Outcome shuffle(Body& body, const Operation& operation) {
  const std::optional<KnownBits> known = known_bits(body.program, operation[2]);
  if (known && known->all_within(Unsigned, 0, last_lane))
    return exchange(body, operation, operation.rule.spelling, operation[1], None,
                    literal_of(body.program, Unsigned, *known));
  const Op opcode = opcode_of(operation);
  Expression lane = body.at_run_time(body.operand_as(operation[2], Unsigned));
  if (opcode >= Op::GroupNonUniformShuffleXor) {
    const std::string_view step = opcode == Op::GroupNonUniformShuffleXor  ? "^"
                                  : opcode == Op::GroupNonUniformShuffleUp ? "-"
                                                                           : "+";
    lane = body.syntax.binary(body.program.subgroup_lane, step, lane);
  }
  return exchange(body, operation, "subgroupShuffle", operation[1], None, lane);
}

Outcome quad(Body& body, const Operation& operation) {
  static constexpr std::string_view swaps[] = {"quadSwapX", "quadSwapY", "quadSwapDiagonal"};
  const bool is_swap = opcode_of(operation) == Op::GroupNonUniformQuadSwap;
  const std::optional<KnownBits> known = known_bits(body.program, operation[2]);
  if (!known || !known->all_within(Unsigned, 0, is_swap ? 2 : 3)) return cannot(why::quad_member);
  if (is_swap) return exchange(body, operation, swaps[known->components[0]], operation[1], None);
  return exchange(body, operation, "quadBroadcast", operation[1], None, literal_of(body.program, Unsigned, *known));
}

Reason lack_of_form(Word form) {
  return Reason(why::group_operation, {enumerant_name(OperandKind::GroupOperation, form)});
}

Outcome combine(Body& body, const Operation& operation) {
  static constexpr std::string_view forms[] = {"", "Inclusive", "Exclusive"};
  const std::string_view name = operation.rule.spelling;
  if (operation[1] >= (name == "Add" || name == "Mul" ? std::size(forms) : 1))
    return cannot(lack_of_form(operation[1]));
  return exchange(body, operation, body.syntax.text("subgroup{}{}", {forms[operation[1]], name}), operation[2],
                  operation.rule.sign);
}

Outcome read_ballot(Body& body, const Operation& operation) {
  Program& program = body.program;
  const Op opcode = opcode_of(operation);
  const bool counts = opcode == Op::GroupNonUniformBallotBitCount;
  Expression lanes = opcode == Op::GroupNonUniformInverseBallot ? program.subgroup_lane : program.subgroup_size;
  if (opcode == Op::GroupNonUniformBallotBitExtract) lanes = body.operand_as(operation[2], Unsigned);
  switch (counts ? GroupOperation{operation[1]} : GroupOperation::Reduce) {
    case GroupOperation::Reduce: break;
    case GroupOperation::InclusiveScan:
      lanes = body.syntax.binary(program.subgroup_lane, "+", body.syntax.number(1));
      break;
    case GroupOperation::ExclusiveScan: lanes = program.subgroup_lane; break;
    default: return cannot(lack_of_form(operation[1]));
  }
  const Type& ballot = body.types.numeric(Unsigned, 4);
  const Expression result = call_helper(program, *operation.rule.helper, ballot,
                                        std::array{body.operand(operation[counts ? 2 : 1], ballot), lanes});
  return operation.type.is_integer() ? body.convert(result, *ballot.element, operation.type.scalar) : result;
}

/// What every operation needs before its own translator may run.
template <Translator Translate>
Outcome checked(Body& body, const Operation& operation) {
  Program& program = body.program;
  program.report.need(Feature::Subgroups, body.current, why::subgroup_operation);
  if (!program.options.features.has(Feature::Subgroups)) return cannot({});
  if (program.known.fixed_integer(operation[0]) != std::to_underlying(Scope::Subgroup)) return cannot(why::group_scope);
  if (!operation.type.is_numeric()) return cannot(why::operand_types);
  body.allow_only_in(Fragment | Compute, why::subgroups_in);
  program.report.need(Directive::SubgroupsAnywhere);
  return Translate(body, operation);
}

constexpr Rule rules[] = {
    {Op::GroupNonUniformElect, checked<elect>},
    {Op::GroupNonUniformAll, checked<vote>, "subgroupAll"},
    {Op::GroupNonUniformAny, checked<vote>, "subgroupAny"},
    {Op::GroupNonUniformBallot, checked<vote>, "subgroupBallot"},
    {Op::GroupNonUniformAllEqual, checked<all_equal>},
    {Op::GroupNonUniformBroadcastFirst, checked<broadcast_first>},
    {Op::GroupNonUniformBroadcast, checked<shuffle>, "subgroupBroadcast"},
    {Op::GroupNonUniformShuffle, checked<shuffle>, "subgroupShuffle"},
    {Op::GroupNonUniformShuffleXor, checked<shuffle>, "subgroupShuffleXor"},
    {Op::GroupNonUniformShuffleUp, checked<shuffle>, "subgroupShuffleUp"},
    {Op::GroupNonUniformShuffleDown, checked<shuffle>, "subgroupShuffleDown"},
    {Op::GroupNonUniformQuadBroadcast, checked<quad>},
    {Op::GroupNonUniformQuadSwap, checked<quad>},
    {Op::GroupNonUniformInverseBallot, checked<read_ballot>, ballot_bit},
    {Op::GroupNonUniformBallotBitExtract, checked<read_ballot>, ballot_bit},
    {Op::GroupNonUniformBallotBitCount, checked<read_ballot>, ballot_count},
    {Op::GroupNonUniformBallotFindLSB, checked<read_ballot>, ballot_first},
    {Op::GroupNonUniformBallotFindMSB, checked<read_ballot>, ballot_last},
    {Op::GroupNonUniformIAdd, checked<combine>, "Add"},
    {Op::GroupNonUniformFAdd, checked<combine>, "Add"},
    {Op::GroupNonUniformIMul, checked<combine>, "Mul"},
    {Op::GroupNonUniformFMul, checked<combine>, "Mul"},
    {Op::GroupNonUniformSMin, checked<combine>, "Min", Signed},
    {Op::GroupNonUniformUMin, checked<combine>, "Min", Unsigned},
    {Op::GroupNonUniformFMin, checked<combine>, "Min"},
    {Op::GroupNonUniformSMax, checked<combine>, "Max", Signed},
    {Op::GroupNonUniformUMax, checked<combine>, "Max", Unsigned},
    {Op::GroupNonUniformFMax, checked<combine>, "Max"},
    {Op::GroupNonUniformBitwiseAnd, checked<combine>, "And"},
    {Op::GroupNonUniformBitwiseOr, checked<combine>, "Or"},
    {Op::GroupNonUniformBitwiseXor, checked<combine>, "Xor"},
    {Op::GroupNonUniformLogicalAnd, checked<combine>, "And"},
    {Op::GroupNonUniformLogicalOr, checked<combine>, "Or"},
    {Op::GroupNonUniformLogicalXor, checked<combine>, "Xor"},
};

bool needs_place(Op opcode) {
  return (opcode >= Op::GroupNonUniformInverseBallot && opcode <= Op::GroupNonUniformBallotFindMSB) ||
         (opcode >= Op::GroupNonUniformShuffleXor && opcode <= Op::GroupNonUniformShuffleDown);
}

Expression declare_private(Program& program, std::string_view stem) {
  const Expression name = program.declare(0, {.name = program.names.global(stem), .is_mutable = true, .varies = true});
  program.variables << "var<private> " << name << ": u32;\n";
  return name;
}

}  // namespace

Rules subgroup_rules() { return rules; }

void declare_subgroup_place(Program& program) {
  if (!program.options.features.has(Feature::Subgroups)) return;
  for (InstructionIndex index = 0; index < program.module.size(); ++index) {
    if (!needs_place(program.module.opcode(index))) continue;
    program.report.need(Feature::Subgroups, index, why::subgroup_operation);
    program.subgroup_lane = declare_private(program, "subgroup_lane");
    program.subgroup_size = declare_private(program, "subgroup_lanes");
    return;
  }
}

}  // namespace spirv::wgsl
