#include "module/reason.h"

#include <cassert>

namespace spirv {
namespace {

void put_instruction(TextBuffer& out, const Module& module, InstructionIndex index) {
  const Instruction instruction = module[index];
  const std::uint32_t offset = module.word_offset(index);
  if (instruction.flaw() == Flaw::UnknownOpcode) {
    return put_sentence(out, "the unknown instruction (opcode {}) at word {}",
                        {std::to_underlying(instruction.opcode()), offset});
  }
  if (instruction.result() == 0) {
    put_sentence(out, "the {} at word {}", {instruction.opcode(), offset});
  } else {
    put_sentence(out, "the {} {}", {instruction.opcode(), Ref{instruction.result()}});
  }
  if (instruction.flaw() != Flaw::None) out.put(" (with unknown operands)");
}

}  // namespace

Reason::Reason(const ReasonCode& code, std::initializer_list<ReasonPart> parts) : code_(&code) {
  std::size_t count = 0;
  const auto add = [&](ReasonPart part) {
    if (part.kind_ == ReasonPart::Kind::None) return;
    assert(count < parts_.size());
    parts_[count++] = part;
  };
  for (const ReasonPart& part : parts) {
    if (part.kind_ != ReasonPart::Kind::Clause) {
      add(part);
      continue;
    }
    const Reason& clause = *static_cast<const Reason*>(part.item_);
    add(*clause.code_);
    for (const ReasonPart& inner : clause.parts_) add(inner);
  }
}

std::span<const ReasonPart> Reason::put(TextBuffer& out, const Module& module, std::string_view pattern,
                                        std::span<const ReasonPart> parts) {
  using Kind = ReasonPart::Kind;
  for (std::size_t gap = pattern.find("{}"); gap != std::string_view::npos; gap = pattern.find("{}")) {
    out.put(pattern.substr(0, gap));
    pattern.remove_prefix(gap + 2);
    const ReasonPart& part = parts.front();
    parts = parts.subspan(1);
    const auto text = [&] { return std::string_view(static_cast<const char*>(part.item_), part.length_); };
    switch (part.kind_) {
      case Kind::Number: Part(part.number_).put_into(out); break;
      case Kind::Ref: Part(Ref{part.number_}).put_into(out); break;
      case Kind::Instruction: put_instruction(out, module, part.number_); break;
      case Kind::Name: out.put(text()); break;
      case Kind::Quoted: Part(Quoted{text()}).put_into(out); break;
      case Kind::Code: parts = put(out, module, static_cast<const ReasonCode*>(part.item_)->pattern, parts); break;
      case Kind::None:
      case Kind::Clause: assert(false);
    }
  }
  out.put(pattern);
  return parts;
}

std::string Reason::describe(const Module& module) const {
  constexpr std::size_t usual_length = 96;
  TextBuffer out(usual_length);
  describe(module, out);
  return std::move(out).take();
}

void Reason::describe(const Module& module, TextBuffer& out) const {
  if (code_) put(out, module, code_->pattern, parts_);
}

}  // namespace spirv
