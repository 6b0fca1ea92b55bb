#pragma once

#include "analysis/facts.h"
#include "text/operand_writer.h"

namespace spirv {

struct ListingToken {
  TokenKind kind;
  std::string text;
  /// Of a result or an id.
  Id id = 0;
};

/// Lines for reading, one an instruction. Unlike the disassembly, they keep a malformed instruction's opcode, and
/// escape the control characters of strings.
class Listing {
 public:
  /// Given the module's types, it writes short types and constants out in place of their ids.
  Listing(const Module& module, const IdNames& names, const Types* inlined = nullptr)
      : module_(module), names_(names), inlined_(inlined) {}

  ListingToken token(Instruction instruction, const Operand& operand) const;
  /// The spaces are tokens too.
  std::vector<ListingToken> tokens(Instruction instruction) const;
  std::string line(Instruction instruction) const;

 private:
  bool is_subject(Instruction instruction, const Operand& operand) const;

  const Module& module_;
  const IdNames& names_;
  const Types* inlined_;
};

/// The name of an instruction's opcode, or `OpUnknown(65000, 3)`.
std::string opcode_text(Instruction instruction);

/// How far to indent an instruction: a label by the constructs around its block, and the block's body one more.
std::uint32_t nesting_depth(const Facts& facts, InstructionIndex index);

}  // namespace spirv
