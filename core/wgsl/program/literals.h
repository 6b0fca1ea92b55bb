#pragma once

#include <array>

#include "wgsl/program/program.h"

// This spells the values that are known while translating.

namespace spirv::wgsl {

/// Infinity and NaN have no literal, and a compiler may drop the sign of a zero or flush a subnormal number. So those
/// are made from their bits at run time.
Expression scalar_literal(Program& program, Scalar scalar, Word bits);

/// A scalar as its WGSL type holds it: a narrow signed integer has copies of its sign above it.
Word held_bits(const Constant& scalar);
/// The decimal form of a finite float, whatever a compiler makes of it.
Expression decimal_literal(Program& program, Scalar scalar, float value);

/// `vec3f(1.0)` if the components are alike, and otherwise the constructor of them all.
Expression construct(Program& program, const Type& type, Expressions parts);

/// A scalar or vector whose components no specialization can change.
struct KnownBits {
  std::array<Word, 4> components{};
  std::uint32_t count = 0;

  double number(Scalar scalar, std::uint32_t component) const;
  /// Whether every component, read as `scalar`, lies in the closed range.
  bool all_within(Scalar scalar, double least, double greatest) const;
};

std::optional<KnownBits> known_bits(const Program& program, Id value);
Expression literal_of(Program& program, Scalar scalar, const KnownBits& bits);

}  // namespace spirv::wgsl
