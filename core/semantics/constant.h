#pragma once

#include <forward_list>
#include <vector>

#include "semantics/type.h"

namespace spirv {

/// A value that is known before a shader runs, with its type. The default one is false, and stands for "not known". A
/// composite points to its parts and does not copy them, so a null array of a billion elements is as small as a scalar.
class Constant {
 public:
  Constant() = default;
  /// A boolean, or a number of up to 64 bits. Bits above the type's width are dropped.
  static Constant scalar(Type type, std::uint64_t bits);
  /// A number of more than 64 bits. `words` outlives it.
  static Constant wide(Type type, std::span<const Word> words);
  /// All zeros.
  static Constant null(Type type);
  /// `parts` outlives it. Some of them may be unknown.
  static Constant composite(Type type, std::span<const Constant> parts);
  /// A composite whose parts are all `part`, which outlives it.
  static Constant replicated(Type type, const Constant& part);

  explicit operator bool() const { return form_ != Form::Unknown; }
  Type type() const { return type_; }
  /// Whether it is a boolean or a number of up to 64 bits, so that the next four mean something.
  bool is_scalar() const { return form_ == Form::Scalar; }
  /// With zeros above the width. A boolean is 0 or 1.
  std::uint64_t bits() const { return is_scalar() ? bits_ : 0; }
  /// With copies of the top bit above the width, whatever the type's signedness.
  std::int64_t signed_bits() const;
  bool is_true() const { return bits() != 0; }
  /// What the bits mean in the type, to the nearest double.
  double number() const;
  /// Of a number of more than 64 bits that is not null, the lowest first.
  std::span<const Word> wide_words() const;

  /// A component, column, element or member; unknown past the end.
  Constant part(std::uint64_t index) const;
  /// The same, except that a scalar is its own every component.
  Constant component(std::uint64_t index) const { return type_.is_scalar() ? *this : part(index); }

 private:
  enum class Form : std::uint8_t { Unknown, Scalar, Wide, Null, Composite, Replicated };
  Constant(Type type, Form form, std::uint64_t bits, const void* items = nullptr)
      : bits_(bits), items_(items), type_(type), form_(form) {}

  /// Or the number of items.
  std::uint64_t bits_ = 0;
  const void* items_ = nullptr;
  Type type_;
  Form form_ = Form::Unknown;
};

/// Owns the parts of composites.
class ConstantPool {
 public:
  std::span<const Constant> keep(std::vector<Constant> parts) { return lists_.emplace_front(std::move(parts)); }
  /// Asks for room for parts that the module does not list. A few words can describe a vast value, so there is a limit.
  bool grant(std::uint64_t parts) {
    if (parts > room_) return false;
    room_ -= parts;
    return true;
  }

 private:
  std::uint64_t room_ = 1 << 20;
  std::forward_list<std::vector<Constant>> lists_;
};

}  // namespace spirv
