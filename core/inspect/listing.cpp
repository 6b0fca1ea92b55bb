#include "inspect/listing.h"

#include "inspect/notation.h"
#include "module/sections.h"
#include "module/sentence.h"

namespace spirv {
namespace {

/// A string's own backslashes are doubled already, so these escapes are unambiguous.
std::string on_one_line(std::string_view text) {
  constexpr std::string_view hex = "0123456789abcdef";
  std::string line;
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    if (byte >= ' ' && byte != 0x7f) {
      line += character;
    } else if (byte == '\n' || byte == '\r' || byte == '\t') {
      line += {'\\', byte == '\n' ? 'n' : byte == '\r' ? 'r' : 't'};
    } else {
      line += {'\\', 'x', hex[byte / 16], hex[byte % 16]};
    }
  }
  return line;
}

}  // namespace

/// Whether an operand is what a name, a decoration or a forward declaration is about, and so has to stay an id.
bool Listing::is_subject(Instruction instruction, const Operand& operand) const {
  if (operand.offset != 1) return false;
  const Section section = section_of(module_, instruction.index());
  return section == Section::Names || section == Section::Annotations || instruction.opcode() == Op::TypeForwardPointer;
}

ListingToken Listing::token(Instruction instruction, const Operand& operand) const {
  const Id id = operand.is_id() ? instruction.word(operand) : 0;
  if (inlined_ && operand.is_use() && !is_subject(instruction, operand)) {
    if (std::optional<std::string> text = inline_notation(*inlined_, names_, id))
      return {TokenKind::Id, std::move(*text), id};
  }
  TextBuffer text;
  const TokenKind kind = OperandWriter(module_, names_, text).write(instruction, operand);
  return {kind, kind == TokenKind::String ? on_one_line(text.view()) : std::string(text.view()), id};
}

std::vector<ListingToken> Listing::tokens(Instruction instruction) const {
  std::vector<ListingToken> tokens;
  for (const Operand& operand : instruction.operands()) {
    if (operand.category != OperandCategory::Result) continue;
    tokens.push_back(token(instruction, operand));
    tokens.push_back({TokenKind::Punctuation, " = "});
  }
  tokens.push_back(
      {instruction.flaw() == Flaw::UnknownOpcode ? TokenKind::Raw : TokenKind::Opcode, opcode_text(instruction)});
  for (const Operand& operand : instruction.operands()) {
    if (operand.category == OperandCategory::Result) continue;
    tokens.push_back({TokenKind::Punctuation, " "});
    tokens.push_back(token(instruction, operand));
  }
  return tokens;
}

std::string Listing::line(Instruction instruction) const {
  std::string line;
  for (const ListingToken& token : tokens(instruction)) line += token.text;
  return line;
}

std::string opcode_text(Instruction instruction) {
  if (instruction.flaw() != Flaw::UnknownOpcode) return std::string(opcode_name(instruction.opcode()));
  return sentence("OpUnknown({}, {})", {std::to_underlying(instruction.opcode()), instruction.words().size()});
}

std::uint32_t nesting_depth(const Facts& facts, InstructionIndex index) {
  const Module& module = facts.module();
  const Op opcode = module.opcode(index);
  const Block* block = module.block_of(index);
  if (!block) return opcode != Op::Function && opcode != Op::FunctionEnd && module.function_of(index) != none ? 1 : 0;
  const Structure& structure = facts.structure(block->function);
  const Position position = structure.position[module.block_in(module.functions()[block->function], index)];
  const std::uint32_t depth = position == none ? 0 : structure.constructs[structure.home(position)].depth;
  return opcode == Op::Label ? depth : depth + 1;
}

}  // namespace spirv
