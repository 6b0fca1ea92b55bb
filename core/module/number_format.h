#pragma once

#include <optional>

#include "module/module.h"

namespace spirv {

/// How the words of a number are read. Even decoding needs this much about types; the rest is in `semantics`.
struct NumberFormat {
  enum class Kind : std::uint8_t { NotANumber, Unsigned, Signed, Float };
  Kind kind = Kind::NotANumber;
  std::uint32_t bits = 0;
  /// Of a float that is not IEEE 754.
  std::optional<FPEncoding> encoding;

  std::size_t word_count() const { return (std::uint64_t{bits} + 31) / 32; }
};

/// The format that a scalar type declares.
NumberFormat number_format(Instruction type);
/// The format of an instruction's `TypedNumber` operands.
NumberFormat literal_format(const Module& module, Instruction instruction);

}  // namespace spirv
