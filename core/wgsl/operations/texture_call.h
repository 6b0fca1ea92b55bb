#pragma once

#include "wgsl/operations/operation.h"
#include "wgsl/program/textures.h"

namespace spirv::wgsl {

/// The optional operands of an image instruction. Each is 0 if it is absent.
struct ImageExtras {
  ImageExtras(const Operation& operation, std::size_t mask_position);

  Id bias = 0;
  Id level = 0;
  Id x_gradient = 0;
  Id y_gradient = 0;
  Id offset = 0;
  Id sample = 0;
  Reason problem;
};

/// The arguments of a texture function, in the making.
class TextureCall {
 public:
  /// The image is the operation's first operand, and the coordinates are its second.
  TextureCall(Body& body, const Operation& operation);

  void add(Expression argument) { arguments_.push_back(argument); }
  /// As a 32-bit float, or a vector of `count` of them.
  Expression floats(Id id, std::uint32_t count = 1);
  Expression integer(Id id);
  /// Adds the position and then the layer, if there is one. Gives the divisor if it is projective.
  Expression add_float_coordinates(bool is_projective);
  /// Likewise. `shift` is added to the position if it is not null.
  void add_integer_coordinates(Expression shift);

  Expression call(std::string_view function, std::uint8_t traits = 0) const;
  /// A call that gives four components, or a depth, as a value of the result type.
  Outcome texel(Expression value, bool is_depth_value) const;

  const Texture texture;
  const Spelling handle;

 private:
  Expression components(Expression vector, std::uint32_t size, std::uint32_t first, std::uint32_t count) const;

  Body& body_;
  const Operation& operation_;
  std::vector<Expression> arguments_;
};

}  // namespace spirv::wgsl
