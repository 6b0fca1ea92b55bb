#pragma once

#include "semantics/constants.h"
#include "wgsl/program/given_names.h"
#include "wgsl/program/report.h"
#include "wgsl/syntax/names.h"

namespace spirv::wgsl {

/// `Half` is spelled `f32` for a device without `shader-f16`.
enum class Scalar : std::uint8_t { Bool, Signed, Unsigned, Float, Half, None };

struct Type;

struct Member {
  const Type* type;
  /// Given when the struct is named.
  std::string_view name;
  /// Its `@size`, or 0. A layout that can use the struct as it is sets this.
  std::uint32_t size = 0;
};

/// The WGSL type that stands for a SPIR-V type. There is one object for each scalar, vector and matrix type.
struct Type {
  enum class Kind : std::uint8_t { Scalar, Vector, Matrix, Array, Struct, Void, Pointer, Opaque, Other };
  Kind kind = Kind::Other;
  /// Of a scalar, a vector or a matrix.
  Scalar scalar = Scalar::None;
  /// Components, columns, elements or members: 1 for a scalar and 0 for a runtime array.
  std::uint32_t count = 0;
  /// What indexing gives, or what a pointer points to. Never null in a type that `Types` gives out.
  const Type* element = nullptr;
  std::span<Member> members;
  /// Unknown for those objects, which several declarations may share.
  spirv::Type source;
  /// Why no WGSL value has this type; false if one can.
  Reason problem;
  /// Whether a storage buffer can hold it despite the problem.
  bool suits_storage = false;
  std::uint8_t depth = 0;
  /// At least its size without attributes.
  std::uint64_t most_bytes = 0;
  mutable std::string_view name;

  bool is_numeric() const { return kind <= Kind::Vector; }
  bool is_composite() const { return kind >= Kind::Vector && kind <= Kind::Struct; }
  bool is_integer() const { return scalar == Scalar::Signed || scalar == Scalar::Unsigned; }
  bool has_part(std::uint64_t index) const { return is_composite() && index < count; }
  /// The type at an index, which for a struct must be below `count`.
  const Type& part(std::uint32_t index) const { return kind == Kind::Struct ? *members[index].type : *element; }
};

/// Why an index picks nothing from a type. One that WGSL lacks may well have such a part, and has its own reason.
inline Reason lack_of_part(const Type& type) {
  return type.kind == Type::Kind::Other ? type.problem : why::index_outside;
}

/// Whether WGSL takes two types for the same one, as it does arrays that differ only in stride.
bool is_same(const Type& first, const Type& second);

/// Gives each of the module's types its WGSL type and its name, or the reason why WGSL has none.
class Types {
 public:
  Types(const Facts& facts, const Constants& constants, const GivenNames& given, Arena& arena, Names& names,
        Options options);

  /// The type that an id declares; for any other id, one that has a problem.
  const Type& operator[](Id type) const { return (*this)[sources_[type]]; }
  const Type& operator[](spirv::Type source) const { return source ? *by_source_[source.index()] : unknown_; }
  const Type& of_value(Id value) const { return (*this)[sources_.of_value(value)]; }
  /// A scalar, a vector of `rows`, or a matrix. Counts that WGSL lacks give a type that has a problem.
  const Type& numeric(Scalar scalar, std::uint32_t rows = 1, std::uint32_t columns = 1);

  /// A struct is declared once it has been named.
  std::string_view name(const Type& type);
  std::string_view member_name(const Type& type, std::uint32_t member);
  /// What the module calls a struct, as an identifier.
  std::string struct_stem(const Type& type) const;
  void print_structs(Printer& printer);

  bool uses_half() const { return uses_half_; }
  /// Whether the module has 8- or 16-bit integers, and they are held in 32 bits because the host never sees one.
  bool widens_integers() const { return widens_integers_; }

 private:
  const Type* declare(spirv::Type source);
  const Type* declare_vector_or_matrix(spirv::Type source);
  Type array_type(spirv::Type source) const;
  Type struct_type(spirv::Type source);
  std::string_view spell(const Type& type);
  std::string_view spell_numeric(const Type& type);
  std::string_view spell_foreign(const Type& type);
  std::string_view name_struct(const Type& type);
  void name_members(const Type& type);

  const spirv::Types& sources_;
  const Constants& constants_;
  const Annotations& annotations_;
  const GivenNames& given_;
  Arena& arena_;
  Names& names_;
  Options options_;
  Type unknown_;
  /// By `spirv::Type::index`.
  std::vector<const Type*> by_source_;
  const Type* numeric_[5][4][4] = {};
  std::vector<const Type*> named_structs_;
  bool uses_half_ = false;
  bool widens_integers_;
};

/// `CrossWorkgroup` as `cross_workgroup`.
std::string snake_case(std::string_view name);

}  // namespace spirv::wgsl
