#pragma once

#include "wgsl/program/program.h"

// Walking into memory, and moving values between their own types and their layouts.

namespace spirv::wgsl {

/// `layout` may be null.
Reference reference_to(Expression place, const Type& type, const Layout* layout, std::string_view space);

/// `member` is below the struct's count.
Reference member_of(Program& program, const Reference& whole, std::uint32_t member);
/// Of an array, a matrix or a vector.
Reference element_of(Program& program, const Reference& whole, Expression index);
/// Either of those, for an index that is known and in range. A vector's component is spelled `.x`.
Reference part_of(Program& program, const Reference& whole, std::uint32_t index);
Expression part_of(Program& program, Expression value, const Type& type, std::uint32_t index);

Expression load(Program& program, const Reference& source);
/// Not for a column of a row-major matrix, which takes a statement for each row.
Statement store(Program& program, const Reference& destination, Expression value);

/// `ptr<storage, T, read_write>` and the like.
std::string pointer_type(Program& program, const Reference& reference);

/// The value as one of a type that has the same shape, as `OpCopyLogical` makes it. Null if the shapes differ.
Expression copy_logically(Program& program, Expression value, const Type& from, const Type& to);

}  // namespace spirv::wgsl
