#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

#include "grammar/enums.h"

namespace spirv {

/// How an operand's words are read.
enum class OperandCategory : std::uint8_t {
  Id,
  ResultType,
  Result,
  Integer,
  Float,
  /// As wide as the result type, or as a switch's selector.
  TypedNumber,
  String,
  Enum,
  Mask,
  ExtendedInstruction,
  SpecOpcode,
  /// Words that the grammar does not explain.
  Raw,
};

/// `RepeatedPair` repeats this operand together with the next one.
enum class Quantifier : std::uint8_t { One, Optional, Repeated, RepeatedPair };

struct OperandSpec {
  /// Empty where the grammar gives none.
  const char* name;
  OperandKind kind;
  OperandCategory category;
  Quantifier quantifier;
};

using OperandSpecs = std::span<const OperandSpec>;

/// Vendors' types and constants are often filed under "Reserved", so this follows from the name and not the class.
enum class Declares : std::uint8_t { Other, Type, Constant };

struct InstructionSpec {
  std::string_view name;
  OperandSpecs operands;
  std::uint16_t opcode;
  OpClass op_class;
  /// The word that holds the result id: 0 if there is none, 2 if a result type comes first.
  std::uint8_t result_word;
  Declares declares;
  /// The row that `requirements_of` reads.
  std::uint16_t requirements;
};

struct Enumerant {
  std::string_view name;
  std::uint32_t value;
  OperandSpecs parameters;
  std::uint16_t requirements;
};

/// Another spelling of an opcode or enumerant.
struct Alias {
  std::string_view name;
  std::uint32_t value;
};

struct OperandKindSpec {
  std::string_view name;
  /// In order of value.
  std::span<const Enumerant> enumerants;
  std::span<const Alias> aliases;
  bool has_parameters;
  bool is_mask;
};

struct InstructionSet {
  std::string_view import_name;
  /// In order of opcode.
  std::span<const InstructionSpec> instructions;
  std::span<const Alias> aliases;
};

const InstructionSet& core_instructions();
/// Indexed by `ExtSet`; the two sets without a grammar come after the end.
std::span<const InstructionSet> extended_instruction_sets();
/// Indexed by `OperandKind`.
std::span<const OperandKindSpec> operand_kinds();

inline const OperandKindSpec& kind_spec(OperandKind kind) { return operand_kinds()[std::to_underlying(kind)]; }

/// These three give null for a number that the grammar does not assign.
const InstructionSpec* find_instruction(Op opcode);
const InstructionSpec* find_instruction(ExtSet set, std::uint32_t number);
const Enumerant* find_enumerant(OperandKind kind, std::uint32_t value);

/// These three give an empty name for a number that the grammar does not assign.
std::string_view opcode_name(Op opcode);
std::string_view enumerant_name(OperandKind kind, std::uint32_t value);
std::string_view generator_name(std::uint32_t tool);

ExtSet extended_set_named(std::string_view import_name);
bool is_non_semantic(ExtSet set);
bool is_debug_info(ExtSet set);

/// The operands of an instruction whose set has no grammar and is non-semantic: any number of ids.
OperandSpecs any_ids();

}  // namespace spirv
