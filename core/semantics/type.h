#pragma once

#include <optional>
#include <utility>

#include "module/number_format.h"

namespace spirv {

enum class TypeKind : std::uint8_t {
  /// An id that is undefined or declares no type, or a part through which a type would contain itself.
  Unknown,
  Void,
  Bool,
  Int,
  Float,
  /// `OpTypeVector` and `OpTypeVectorIdEXT`, which is also the cooperative vector.
  Vector,
  Matrix,
  Array,
  RuntimeArray,
  Struct,
  /// Typed or untyped.
  Pointer,
  Function,
  Image,
  Sampler,
  SampledImage,
  AccelerationStructure,
  RayQuery,
  /// KHR or NV.
  CooperativeMatrix,
  Tensor,
  /// Events, queues, pipes and vendors' types, which `Type::opcode` tells apart.
  Other,
};

/// What a type may be or contain, besides the kinds.
enum class Trait : std::uint8_t {
  Int8 = std::to_underlying(TypeKind::Other) + 1,
  Int16,
  Int64,
  /// IEEE 754 only.
  Float16,
  BFloat16,
  /// Of any encoding.
  Float8,
  Float4Or6,
  Float64,
  /// A pointer into any storage class but `PhysicalStorageBuffer`.
  LogicalPointer,
  /// An array whose length is no plain constant.
  SpecializedLength,
  /// What has no bits to look at: images, samplers, acceleration structures, ray queries, tensors and `Other`.
  Opaque,
};

/// The operands of an `OpTypeImage`.
struct ImageType {
  Dim dim{};
  /// 0 for no, 1 for yes and 2 for "not said".
  Word depth = 0;
  Word arrayed = 0;
  Word multisampled = 0;
  /// 1 with a sampler, 2 without one, and 0 if that is known only at run time.
  Word sampled = 0;
  ImageFormat format{};
  std::optional<AccessQualifier> access;
};

/// The constants that shape a cooperative matrix. `use` is 0 for NVIDIA's.
struct CooperativeMatrixType {
  Id scope = 0;
  Id rows = 0;
  Id columns = 0;
  Id use = 0;
};

/// The constants that shape a tensor, each 0 if it is left out.
struct TensorType {
  Id rank = 0;
  Id shape = 0;
};

class Type;

/// What `Types` has worked out about one declaration. Read it through `Type`.
struct TypeRecord {
  Instruction declaration;
  const TypeRecord* element;
  const TypeRecord* scalar;
  /// Members or parameters. An array has here the one type that is inside all its levels.
  const Type* members = nullptr;
  std::uint32_t index = none;
  std::uint32_t member_count = 0;
  std::uint32_t count = 0;
  std::uint32_t width = 0;
  /// A bit for each `TypeKind` and `Trait`.
  std::uint32_t contents = 1;
  std::uint32_t depth = 0;
  TypeKind kind = TypeKind::Unknown;
  bool is_signed = false;
};

inline constexpr TypeRecord unknown_type_record{.element = &unknown_type_record, .scalar = &unknown_type_record};

/// A view of one type of a module, as small as a pointer. Every question has a harmless answer for every type: false,
/// 0 or the unknown type, which is the default one. So `type.pointee().element().width()` needs no checks on the way.
/// Only `pointee` can lead round a cycle.
class Type {
 public:
  Type() = default;
  explicit Type(const TypeRecord& record) : record_(&record) {}

  /// False for the unknown type.
  explicit operator bool() const { return kind() != TypeKind::Unknown; }
  /// Whether both are one declaration, which is what SPIR-V means by "the same type".
  bool operator==(const Type&) const = default;

  TypeKind kind() const { return record_->kind; }
  Instruction declaration() const { return record_->declaration; }
  Id id() const { return declaration().result(); }
  Op opcode() const { return declaration().opcode(); }
  /// Its place in `Types::all`, for tables by type; `none` for the unknown type.
  std::uint32_t index() const { return record_->index; }

  bool is(TypeKind wanted) const { return kind() == wanted; }
  bool is_void() const { return is(TypeKind::Void); }
  bool is_bool() const { return is(TypeKind::Bool); }
  bool is_int() const { return is(TypeKind::Int); }
  bool is_float() const { return is(TypeKind::Float); }
  bool is_number() const { return is_int() || is_float(); }
  bool is_scalar() const { return is_bool() || is_number(); }
  bool is_vector() const { return is(TypeKind::Vector); }
  bool is_matrix() const { return is(TypeKind::Matrix); }
  /// With a length or without.
  bool is_array() const { return is(TypeKind::Array) || is(TypeKind::RuntimeArray); }
  bool is_struct() const { return is(TypeKind::Struct); }
  bool is_pointer() const { return is(TypeKind::Pointer); }
  bool is_untyped_pointer() const { return opcode() == Op::TypeUntypedPointerKHR; }
  bool is_aggregate() const { return is_array() || is_struct(); }
  bool is_composite() const { return is_vector() || is_matrix() || is_aggregate() || is(TypeKind::CooperativeMatrix); }
  bool is_image_or_sampler() const { return kind() >= TypeKind::Image && kind() <= TypeKind::SampledImage; }
  /// The same, or a pointer straight to one of those.
  bool is_texture_handle() const { return (is_pointer() ? pointee() : *this).is_image_or_sampler(); }

  /// A scalar itself, or the scalar of a vector, a matrix or a cooperative matrix.
  Type scalar() const { return Type(*record_->scalar); }
  /// These three describe `scalar()`. A boolean has width 0.
  std::uint32_t width() const { return record_->scalar->width; }
  bool is_signed() const { return record_->scalar->is_signed; }
  NumberFormat format() const { return number_format(record_->scalar->declaration); }
  /// The component of a vector, and any other type itself.
  Type component() const { return is_vector() ? element() : *this; }
  /// 1 for a scalar, `count()` for a vector, and otherwise 0.
  std::uint32_t component_count() const { return is_scalar() || is_vector() ? count() : 0; }

  /// A vector's or cooperative matrix's component, a matrix's column, an array's or tensor's element, an image's
  /// sampled type, or a sampled image's image.
  Type element() const { return is_pointer() || is(TypeKind::Function) ? Type() : Type(*record_->element); }
  /// Components, columns, elements or members, and 1 for a scalar. It is 0 where no plain constant gives it, and then
  /// `Constants::count` may know. One that does not fit is `UINT32_MAX`.
  std::uint32_t count() const { return record_->count; }
  /// The constant that gives the length of an array or of an `OpTypeVectorIdEXT`, or 0.
  Id length_id() const {
    return is(TypeKind::Array) || opcode() == Op::TypeVectorIdEXT ? declaration().argument(1) : 0;
  }
  std::uint32_t columns() const { return is_matrix() ? count() : 0; }
  std::uint32_t rows() const { return is_matrix() ? element().count() : 0; }
  /// Of a struct, with those of any `OpTypeStructContinuedINTEL`.
  std::span<const Type> members() const { return {record_->members, is_struct() ? record_->member_count : 0}; }
  /// What indexing a composite gives. `index` matters, and is checked, only for a struct.
  Type part(std::uint64_t index) const;
  /// What is left when every level of array is taken off.
  Type without_arrays() const { return is_array() ? record_->members[0] : *this; }

  /// Unknown for an untyped pointer.
  Type pointee() const { return is_pointer() ? Type(*record_->element) : Type(); }
  /// Of a pointer; for any other type, a value that is no storage class.
  StorageClass storage_class() const { return StorageClass{is_pointer() ? declaration().argument(0) : none}; }

  Type return_type() const { return is(TypeKind::Function) ? Type(*record_->element) : Type(); }
  std::span<const Type> parameters() const {
    return {record_->members, is(TypeKind::Function) ? record_->member_count : 0};
  }

  /// Of an image, or of a sampled image's image.
  ImageType image() const;
  CooperativeMatrixType cooperative_matrix() const;
  TensorType tensor() const;

  /// Whether it is such a type or has one among its parts at any depth, in constant time. A pointer, a function and an
  /// image have no parts in this sense. `Types::find_within` says which part it is.
  bool contains(TypeKind wanted) const { return (record_->contents >> std::to_underlying(wanted) & 1) != 0; }
  bool contains(Trait wanted) const { return (record_->contents >> std::to_underlying(wanted) & 1) != 0; }
  /// Whether all of its parts are known, so that a complaint about it would not merely follow from another.
  bool is_complete() const { return !contains(TypeKind::Unknown); }
  /// How many levels of composite it has: 0 for a scalar.
  std::uint32_t depth() const { return record_->depth; }

 private:
  const TypeRecord* record_ = &unknown_type_record;
};

}  // namespace spirv
