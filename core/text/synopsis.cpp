#include "text/synopsis.h"

#include "module/sentence.h"

namespace spirv {

std::string_view operand_name(const OperandSpec& operand) {
  if (*operand.name != '\0') return operand.name;
  if (operand.category == OperandCategory::ResultType) return "Result Type";
  return operand.category == OperandCategory::Result ? "Result" : kind_spec(operand.kind).name;
}

std::string synopsis(const InstructionSpec& instruction) {
  // In the order of `Quantifier`.
  constexpr std::string_view patterns[] = {"<{}>", "[<{}>]", "<{}>...", "<{}>..."};
  std::string text;
  for (const OperandSpec& operand : instruction.operands) {
    if (operand.category == OperandCategory::Result) continue;
    if (!text.empty()) text += ' ';
    text += sentence(patterns[std::to_underlying(operand.quantifier)], {operand_name(operand)});
    // The two halves of a pair share one name.
    if (operand.quantifier == Quantifier::RepeatedPair) break;
  }
  return text;
}

}  // namespace spirv
