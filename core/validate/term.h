#pragma once

#include <concepts>

#include "module/module.h"
#include "module/sentence.h"

namespace spirv::validate {

/// A type in words: "a 32-bit float (%float)", "the struct %Light". Given a value, it describes the value's type.
struct Described {
  Id id;
};

/// A sentence, with a space before it, on where two types that look alike differ: " The two types differ: member 1 has
/// Offset 16 in %Laid and none in %Plain." It is empty if the difference is plain from their descriptions.
struct Difference {
  Id first;
  Id second;
};

/// The name of any enumerant, or of one bit of a mask.
struct Named {
  OperandKind kind;
  Word value;
};

/// Something that fills a `{}` of a diagnostic. It is cheap to make, and becomes words only if the diagnostic is kept.
class Term {
 public:
  Term(const char* text) : kind_(Kind::Literal), items_(text) {}
  Term(std::string_view text) : kind_(Kind::Text), first_(text.size()), items_(text.data()) {}
  Term(const std::string& text) : Term(std::string_view(text)) {}
  Term(Quoted quoted) : kind_(Kind::Quoted), first_(quoted.text.size()), items_(quoted.text.data()) {}
  Term(Path path) : kind_(Kind::Path), first_(path.ids.size()), items_(path.ids.data()) {}
  /// An `Id` is a number too: write `Ref{id}` to name it.
  template <std::integral Number>
  Term(Number number)
      : kind_(std::is_signed_v<Number> ? Kind::Signed : Kind::Unsigned),
        first_(static_cast<Word>(number)),
        second_(static_cast<std::uint64_t>(number) >> 32) {}
  Term(Ref ref) : kind_(Kind::Ref), first_(ref.id) {}
  /// Its result, or its opcode if it has none.
  Term(Instruction instruction) : kind_(Kind::Instruction), first_(instruction.index()) {}
  Term(Described type) : kind_(Kind::Described), first_(type.id) {}
  Term(Difference types) : kind_(Kind::Difference), first_(types.first), second_(types.second) {}
  Term(Op opcode) : kind_(Kind::Opcode), first_(std::to_underlying(opcode)) {}
  Term(Named name) : kind_(Kind::Enumerant), first_(name.value), second_(std::to_underlying(name.kind)) {}
  Term(BuiltIn value) : Term(OperandKind::BuiltIn, value) {}
  Term(Capability value) : Term(OperandKind::Capability, value) {}
  Term(Decoration value) : Term(OperandKind::Decoration, value) {}
  Term(Dim value) : Term(OperandKind::Dim, value) {}
  Term(ExecutionMode value) : Term(OperandKind::ExecutionMode, value) {}
  Term(ExecutionModel value) : Term(OperandKind::ExecutionModel, value) {}
  Term(ImageFormat value) : Term(OperandKind::ImageFormat, value) {}
  Term(Scope value) : Term(OperandKind::Scope, value) {}
  Term(StorageClass value) : Term(OperandKind::StorageClass, value) {}

 private:
  friend class Wording;
  enum class Kind : std::uint32_t {
    Literal,
    Text,
    Quoted,
    Path,
    Signed,
    Unsigned,
    Ref,
    Instruction,
    Described,
    Difference,
    Opcode,
    Enumerant,
  };

  template <typename Enum>
  Term(OperandKind kind, Enum value) : Term(Named{kind, std::to_underlying(value)}) {}

  // Each constructor sets only what its kind reads, since every rule's call pays for each store.
  Kind kind_;
  Word first_;
  union {
    Word second_;
    const void* items_;
  };
};

using Terms = std::initializer_list<Term>;

}  // namespace spirv::validate
