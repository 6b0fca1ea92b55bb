#include "grammar/grammar.h"

#include <algorithm>
#include <array>

namespace spirv {
namespace {

#include "grammar/tables.inc"

/// Opcodes below this are dense, and are nearly all that a module holds.
constexpr std::size_t dense_opcodes = 512;

constexpr auto dense_instructions = [] {
  std::array<const InstructionSpec*, dense_opcodes> table{};
  for (const InstructionSpec& spec : core_set.instructions) {
    if (spec.opcode < dense_opcodes) table[spec.opcode] = &spec;
  }
  return table;
}();

template <typename Row, typename Key>
const Row* find_sorted(std::span<const Row> rows, std::uint32_t wanted, Key Row::* key) {
  if (wanted < rows.size() && rows[wanted].*key == wanted) return &rows[wanted];
  const auto found = std::ranges::lower_bound(rows, wanted, {}, key);
  return found != rows.end() && (*found).*key == wanted ? &*found : nullptr;
}

[[gnu::noinline]] const InstructionSpec* find_sparse(std::uint32_t opcode) {
  return find_sorted(core_set.instructions, opcode, &InstructionSpec::opcode);
}

}  // namespace

const InstructionSet& core_instructions() { return core_set; }
std::span<const InstructionSet> extended_instruction_sets() { return extended_sets; }
std::span<const OperandKindSpec> operand_kinds() { return kind_specs; }

const InstructionSpec* find_instruction(Op opcode) {
  const auto number = std::to_underlying(opcode);
  return number < dense_opcodes ? dense_instructions[number] : find_sparse(number);
}

const InstructionSpec* find_instruction(ExtSet set, std::uint32_t number) {
  if (std::to_underlying(set) >= std::size(extended_sets)) return nullptr;
  return find_sorted(extended_sets[std::to_underlying(set)].instructions, number, &InstructionSpec::opcode);
}

const Enumerant* find_enumerant(OperandKind kind, std::uint32_t value) {
  return find_sorted(kind_spec(kind).enumerants, value, &Enumerant::value);
}

std::string_view opcode_name(Op opcode) {
  const InstructionSpec* spec = find_instruction(opcode);
  return spec ? spec->name : "";
}

std::string_view enumerant_name(OperandKind kind, std::uint32_t value) {
  const Enumerant* enumerant = find_enumerant(kind, value);
  return enumerant ? enumerant->name : "";
}

std::string_view generator_name(std::uint32_t tool) {
  const Alias* generator = find_sorted<Alias>(generators, tool, &Alias::value);
  return generator ? generator->name : "";
}

ExtSet extended_set_named(std::string_view import_name) {
  for (std::size_t index = 0; index < std::size(extended_sets); ++index) {
    const std::string_view name = extended_sets[index].import_name;
    if (name.ends_with('.') ? import_name.starts_with(name) : import_name == name) return static_cast<ExtSet>(index);
  }
  return import_name.starts_with("NonSemantic.") ? ExtSet::OtherNonSemantic : ExtSet::Unknown;
}

bool is_non_semantic(ExtSet set) {
  if (set == ExtSet::Unknown) return false;
  return set == ExtSet::OtherNonSemantic ||
         extended_sets[std::to_underlying(set)].import_name.starts_with("NonSemantic.");
}

bool is_debug_info(ExtSet set) {
  return set == ExtSet::Debug || set == ExtSet::OpenClDebug || set == ExtSet::ShaderDebug;
}

OperandSpecs any_ids() {
  static constexpr OperandSpec ids[] = {{"Operand", OperandKind::IdRef, OperandCategory::Id, Quantifier::Repeated}};
  return ids;
}

}  // namespace spirv
