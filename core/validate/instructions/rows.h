#pragma once

#include "validate/instructions/subject.h"

// This holds an instruction to its row in the table of operations, which decides most of what its types may be.

namespace spirv::validate {

/// One way in which an operand or the result is not as its rule says.
struct Departure {
  enum class Kind : std::uint8_t { Type, Relation, Origin, KindOfId };

  Position position;
  Kind kind;
  OperandRule rule;
  /// For `Kind::Relation`: the one relation that fails, and what it is to.
  OperandRule::Relation relation = OperandRule::SameType;
  Position other = the_result;
};

/// Which rules to hold an instruction to. Drivers and `spirv-val` let some things pass that the specification forbids.
enum class Strictness : std::uint8_t { Specified, Tolerated };

/// A relation to an operand that is itself at fault is not judged.
std::vector<Departure> departures_from_row(const Subject& subject, Strictness strictness);
Finding report(const Subject& subject, const Departure& departure);

/// False for an opcode of which `spirv-val` checks no types and no stage.
bool is_enforced(Op opcode);
/// The looser rule that is enforced in practice, for the few operands that have one.
std::optional<OperandRule> tolerated_rule(const Subject& subject, Position position);

/// The type that a rule's fields describe, without the pointer, array or pair around it.
Type unwrapped(Type type, const OperandRule& rule);
/// Whether a type is of the kind that a rule asks for, whatever its relations.
bool fits(Type type, const OperandRule& rule);

}  // namespace spirv::validate
