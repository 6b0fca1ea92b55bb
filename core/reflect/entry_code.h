#pragma once

#include "analysis/access.h"
#include "reflect/fields.h"

namespace spirv::reflect {

/// The code that one entry point reaches, with the steps that lead back from a value to where it came from.
struct EntryCode {
  const Facts& facts;
  const ReachedCode& reached;
  const Adjacency& parameters;
  Allowance& steps;

  std::vector<Instruction> users(Id id) const;
  /// The operands that an instruction's result stands for, as the arms of a select or the base of an access chain.
  std::vector<Id> forwarded_by(Instruction instruction) const;
  /// The calls of the function that has this parameter.
  std::vector<Instruction> calls_that_give(Instruction parameter) const;
  /// What a call gives for `value`, if that is a parameter of its callee, and otherwise `value` itself.
  Id argument_for(Instruction call, Id value) const;
};

}  // namespace spirv::reflect
