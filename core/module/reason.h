#pragma once

#include <array>

#include "module/module.h"
#include "module/sentence.h"

// Whatever decides something, such as a pass or the WGSL translator, records why as a code and its parts. Reasons can
// then be kept, compared and counted without any text, and `describe` makes the sentence when somebody asks:
//
//   constexpr ReasonCode needed{"put ahead of {}, which needs it"};
//   const Reason reason(needed, {Ref{user}});

namespace spirv {

/// One kind of reason, with its wording. Each is a named constant, and is known by its address.
struct ReasonCode {
  const char* pattern;
};

/// An instruction in a sentence: "the OpPhi %12", "the OpStore at word 120", or an unknown one by its number.
struct InstructionAt {
  InstructionIndex index;
};

class Reason;

/// What fills one `{}` of a reason. Text is not copied, so it is a name from the grammar or a string of the module.
class ReasonPart {
 public:
  ReasonPart() = default;
  ReasonPart(std::uint32_t number) : number_(number), kind_(Kind::Number) {}
  ReasonPart(Ref ref) : number_(ref.id), kind_(Kind::Ref) {}
  ReasonPart(InstructionAt instruction) : number_(instruction.index), kind_(Kind::Instruction) {}
  ReasonPart(Op opcode) : ReasonPart(opcode_name(opcode)) {}
  ReasonPart(std::string_view name) : item_(name.data()), length_(name.size()), kind_(Kind::Name) {}
  ReasonPart(Quoted quoted) : item_(quoted.text.data()), length_(quoted.text.size()), kind_(Kind::Quoted) {}
  /// A clause or a phrase that has a code of its own.
  ReasonPart(const ReasonCode& code) : item_(&code), kind_(Kind::Code) {}
  ReasonPart(const Reason& clause) : item_(&clause), kind_(Kind::Clause) {}

 private:
  friend class Reason;
  enum class Kind : std::uint8_t { None, Number, Ref, Instruction, Name, Quoted, Code, Clause };

  union {
    const void* item_ = nullptr;
    std::uint32_t number_;
  };
  std::uint32_t length_ : 24 = 0;
  Kind kind_ : 8 = Kind::None;
};

/// A code and its parts. It owns no memory. The default one is false, and stands for "there is no such reason".
class Reason {
 public:
  Reason() = default;
  Reason(const ReasonCode& code) : code_(&code) {}
  /// There is room for five parts, and a clause takes one more than it has itself.
  Reason(const ReasonCode& code, std::initializer_list<ReasonPart> parts);

  explicit operator bool() const { return code_ != nullptr; }
  const ReasonCode* code() const { return code_; }
  bool has_parts() const { return parts_[0].kind_ != ReasonPart::Kind::None; }
  /// The sentence, in which ids are numbers. `module` is the one that the reason is about.
  std::string describe(const Module& module) const;
  void describe(const Module& module, TextBuffer& out) const;

 private:
  /// Fills a pattern from the front of `parts`, and gives the rest of them.
  static std::span<const ReasonPart> put(TextBuffer& out, const Module& module, std::string_view pattern,
                                         std::span<const ReasonPart> parts);

  const ReasonCode* code_ = nullptr;
  /// A clause is laid out in line: its code, and then its parts.
  std::array<ReasonPart, 5> parts_;
};

}  // namespace spirv
