#pragma once

#include <array>
#include <bit>

#include "module/float_layout.h"
#include "semantics/type.h"

// This is the one definition of what a pure operation computes for one component. It works on bare bits, so that the
// interpreter can call it for each lane; `evaluate` in evaluation.h is the same thing for typed constants.

namespace spirv {

/// How the bits of a boolean or of a number of up to 64 bits are read. A boolean is an integer of one bit.
struct ScalarFormat {
  std::uint32_t width = 32;
  /// Null unless it is a float.
  const FloatLayout* layout = nullptr;

  std::uint64_t all_bits() const { return UINT64_MAX >> (64 - width); }
};

/// Of `type.scalar()`. Nothing for any other type, for more than 64 bits, and for a float of unknown encoding.
std::optional<ScalarFormat> scalar_format(Type type);

struct Scalar {
  /// With zeros above the width.
  std::uint64_t bits = 0;
  ScalarFormat format;

  std::int64_t signed_bits() const {
    return static_cast<std::int64_t>(bits << (64 - format.width)) >> (64 - format.width);
  }
  /// The value of a float.
  double number() const {
    if (format.width == 32) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    if (format.width == 64) return std::bit_cast<double>(bits);
    return format.layout ? float_value(bits, *format.layout) : 0;
  }
};

/// A core opcode, or an instruction of GLSL.std.450 or OpenCL.std.
struct Operator {
  constexpr Operator(Op opcode = Op::Nop) : set(ExtSet::Unknown), number(std::to_underlying(opcode)) {}
  constexpr Operator(GlslOp opcode) : set(ExtSet::Glsl), number(std::to_underlying(opcode)) {}
  constexpr Operator(OpenClOp opcode) : set(ExtSet::OpenCl), number(std::to_underlying(opcode)) {}
  bool operator==(const Operator&) const = default;

  ExtSet set;
  std::uint16_t number;
};

/// The bits of a result, or nothing where SPIR-V leaves it undefined.
using ScalarBits = std::optional<std::uint64_t>;

struct ScalarComputation {
  Operator what;
  ScalarFormat result;
  std::array<Scalar, 4> operands;
  /// These two are for conversions. One that saturates gives the nearest integer that fits, and 0 for NaN.
  std::optional<FPRoundingMode> rounding;
  bool saturates = false;

  /// The float of the result's format that is nearest to a value. A double has more than twice the digits of every
  /// narrower float, so arithmetic in doubles and then this gives the correctly rounded result.
  ScalarBits rounded(double value) const {
    if (!result.layout) return std::nullopt;
    if (result.width == 32) return std::bit_cast<std::uint32_t>(static_cast<float>(value));
    return result.width == 64 ? std::bit_cast<std::uint64_t>(value) : nearest_float(value, *result.layout);
  }
};

/// Nothing too for an operation that has no definition here. Those that are formulas over others, such as `FMix`, have
/// none.
ScalarBits compute(const ScalarComputation& computation);

// The parts of `compute`, which may leave bits set above the result's width.
ScalarBits compute_conversion(const ScalarComputation& computation);
ScalarBits compute_glsl(GlslOp opcode, const ScalarComputation& computation);
ScalarBits compute_opencl(OpenClOp opcode, const ScalarComputation& computation);

}  // namespace spirv
