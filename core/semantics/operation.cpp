#include "semantics/operation.h"

#include <array>

#include "grammar/opcodes.h"
#include "module/named_operands.h"
#include "semantics/operations/tables.h"

namespace spirv {
namespace {

constexpr Operation unknown_operation{Topic::NotModelled, {}, Effect::Writes};

/// Rows by number. `size` is above every number that the grammar assigns, as the test of the table shows.
template <std::size_t size>
class RowIndex {
 public:
  RowIndex(std::initializer_list<rows::Table> tables) {
    for (const rows::Table table : tables) {
      for (const Operation& row : table) {
        for (const OperationNumber number : row.numbers) rows_[number.value] = &row;
      }
    }
  }

  const Operation* find(std::uint32_t number) const { return number < size ? rows_[number] : nullptr; }

 private:
  std::array<const Operation*, size> rows_{};
};

}  // namespace

const Operation* find_operation(Op opcode) {
  static const RowIndex<7168> core{rows::declarations(), rows::memory(),  rows::arithmetic(),  rows::conversions(),
                                   rows::images(),       rows::groups(),  rows::rays(),        rows::hit_objects(),
                                   rows::cooperative(),  rows::kernels(), rows::not_modelled()};
  return core.find(std::to_underlying(opcode));
}

const Operation* find_operation(ExtSet set, std::uint32_t number) {
  static const RowIndex<96> glsl{rows::glsl()};
  static const RowIndex<208> opencl{rows::opencl()};
  static const RowIndex<16> amd_trinary{rows::amd_trinary()};
  switch (set) {
    case ExtSet::Glsl: return glsl.find(number);
    case ExtSet::OpenCl: return opencl.find(number);
    case ExtSet::AmdTrinary: return amd_trinary.find(number);
    default: return nullptr;
  }
}

AppliedOperation::AppliedOperation(const Module& module, Instruction instruction)
    : number_(std::to_underlying(instruction.opcode())) {
  std::size_t leading = instruction.words().size() - instruction.arguments().size() - (instruction ? 1 : 0);
  if (is_extended(instruction.opcode())) {
    const auto extended = as<ops::ExtInst>(instruction);
    set_ = module.extended_set(extended.set());
    number_ = extended.number();
    leading += 2;
  } else if (instruction.opcode() == Op::SpecConstantOp && instruction.flaw() == Flaw::None) {
    number_ = instruction.argument(0);
    leading += 1;
  }
  row_ = set_ ? find_operation(*set_, number_) : find_operation(static_cast<Op>(number_));
  if (!row_) row_ = &unknown_operation;
  operands_ = instruction.operands().subspan(std::min(leading, instruction.operands().size()));
}

const InstructionSpec* AppliedOperation::spec() const {
  return set_ ? find_instruction(*set_, number_) : find_instruction(static_cast<Op>(number_));
}

OperandSpecs AppliedOperation::operand_specs() const {
  const InstructionSpec* found = spec();
  return found ? found->operands.subspan(found->result_word) : OperandSpecs();
}

bool AppliedOperation::repeats_last_rule() const {
  const OperandSpecs specs = operand_specs();
  const std::size_t rules = row_->operands.size();
  if (rules == 0 || rules > specs.size()) return false;
  return specs[rules - 1].quantifier == Quantifier::Repeated || specs[rules - 1].quantifier == Quantifier::RepeatedPair;
}

const char* AppliedOperation::operand_name(std::size_t position) const {
  const OperandSpecs specs = operand_specs();
  if (position < specs.size()) return specs[position].name;
  return repeats_last_rule() ? specs.back().name : "";
}

}  // namespace spirv
