#pragma once

#include <expected>

#include "analysis/values.h"
#include "wgsl/operations/body.h"
#include "wgsl/program/helpers.h"

namespace spirv::wgsl {

struct Rule;

/// An instruction, an extended instruction or the operation of an `OpSpecConstantOp`, in one shape.
struct Operation {
  const Rule& rule;
  const Type& type;
  Id result;
  std::span<const Word> arguments;
  Placement placement;

  Word operator[](std::size_t position) const { return position < arguments.size() ? arguments[position] : 0; }
};

/// The result's expression, or why WGSL cannot state the operation. It is null if there is no result, or if the
/// translator has defined it.
using Outcome = std::expected<Expression, Reason>;
using Translator = Outcome (*)(Body&, const Operation&);

inline std::unexpected<Reason> cannot(const Reason& reason) { return std::unexpected(reason); }

enum RuleFlag : std::uint8_t {
  /// No operands make it overflow or fail, so WGSL may evaluate it when a pipeline is made.
  Total = 1,
  /// Its operands need not have one type.
  Mixed = 2,
  /// It moves a value without computing, so it reads well even with a type that WGSL lacks.
  Moves = 4,
  /// Its result is negated.
  Negated = 8,
};

/// A row of the table that says how to translate each opcode.
struct Rule {
  /// `opcode` is an `Op` or a `GlslOp`.
  constexpr Rule(auto opcode, Translator translate, std::string_view spelling = {}, Scalar sign = Scalar::None,
                 std::uint8_t flags = 0)
      : number(std::to_underlying(opcode)), translate(translate), spelling(spelling), sign(sign), flags(flags) {}
  constexpr Rule(auto opcode, Translator translate, const Helper& helper, Scalar sign = Scalar::None,
                 std::uint8_t flags = 0)
      : number(std::to_underlying(opcode)), translate(translate), helper(&helper), sign(sign), flags(flags) {}

  std::uint32_t number;
  Translator translate;
  /// The operator or the built-in function.
  std::string_view spelling;
  const Helper* helper = nullptr;
  /// How it reads integers, whatever their types say. `None` if that makes no difference.
  Scalar sign;
  std::uint8_t flags;
};

using Rules = std::span<const Rule>;

Rules arithmetic_rules();
Rules conversion_rules();
Rules composite_rules();
Rules memory_rules();
Rules call_rules();
Rules synchronisation_rules();
Rules image_rules();
Rules subgroup_rules();
/// By `GlslOp`.
Rules glsl_rules();

/// Emits whatever statements an instruction needs, and gives its result as `Outcome` does. What WGSL cannot state is
/// refused, and given as a call named after the opcode.
Expression translate_operation(Body& body, Instruction instruction, Placement placement);
Expression pseudo_call(Body& body, Instruction instruction, const Reason& reason);

/// What a pointer parameter points to, with `place` standing for that.
Reference parameter_reference(Body& body, Instruction parameter, Expression place);
/// Declares the variables through which subgroup operations learn their invocation's place, if any needs that.
void declare_subgroup_place(Program& program);
/// Whether a load can be a `workgroupUniformLoad`: it follows a barrier in its block, and reads a fixed shared place.
bool can_load_uniformly(Body& body, const Reference& source);

/// Whether a type is an image, a sampler or both, or a pointer to one.
bool is_handle(const Type& type);
/// A store that also copes with a column of a row-major matrix, and refuses memory that cannot be written.
void emit_store(Body& body, const Reference& destination, Expression value);
/// An index that WGSL will not reject as out of range while it compiles. `count` is 0 for a runtime array.
Expression checked_index(Body& body, Id index, std::uint32_t count);

}  // namespace spirv::wgsl
