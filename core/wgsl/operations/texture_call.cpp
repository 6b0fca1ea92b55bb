#include "wgsl/operations/texture_call.h"

#include "wgsl/operations/numeric.h"

namespace spirv::wgsl {

ImageExtras::ImageExtras(const Operation& operation, std::size_t mask_position) {
  std::size_t next = mask_position + 1;
  for (Word mask = operation[mask_position]; mask != 0; mask &= mask - 1) {
    switch (ImageOperands{mask & (~mask + 1)}) {
      case ImageOperands::Bias: bias = operation[next++]; break;
      case ImageOperands::Lod: level = operation[next++]; break;
      case ImageOperands::Grad:
        x_gradient = operation[next++];
        y_gradient = operation[next++];
        break;
      case ImageOperands::ConstOffset:
      case ImageOperands::Offset: offset = operation[next++]; break;
      case ImageOperands::Sample: sample = operation[next++]; break;
      // The texture's type says how texels are extended, and the others are hints.
      case ImageOperands::SignExtend:
      case ImageOperands::ZeroExtend:
      case ImageOperands::NonPrivateTexel:
      case ImageOperands::Nontemporal: break;
      default: problem = why::image_operands; return;
    }
  }
}

TextureCall::TextureCall(Body& body, const Operation& operation)
    : texture(texture_of(body.program, operation[0])),
      handle(body.handle(operation[0])),
      body_(body),
      operation_(operation) {}

Expression TextureCall::floats(Id id, std::uint32_t count) {
  const Type& type = body_.types.of_value(id);
  if (type.scalar == Scalar::Half && type.count == count) return body_.convert(body_.operand(id), type, Scalar::Float);
  return body_.operand(id, body_.types.numeric(Scalar::Float, count));
}

Expression TextureCall::integer(Id id) {
  const Type& type = body_.types.of_value(id);
  return body_.operand(id, type.is_integer() ? body_.types.numeric(type.scalar) : body_.types.numeric(Scalar::Signed));
}

Expression TextureCall::components(Expression vector, std::uint32_t size, std::uint32_t first,
                                   std::uint32_t count) const {
  if (first + count > size) body_.refuse(why::few_coordinates);
  return count == size ? vector : body_.syntax.member(vector, std::string_view("xyzw").substr(first, count));
}

Expression TextureCall::add_float_coordinates(bool is_projective) {
  Syntax& syntax = body_.syntax;
  const std::uint32_t size = body_.types.of_value(operation_[1]).count;
  const std::uint32_t count = texture.coordinates();
  Expression coordinates = floats(operation_[1], size);
  if (!is_projective && !texture.is_arrayed) {
    add(components(coordinates, size, 0, count));
    return nullptr;
  }
  coordinates = body_.share(body_.at_run_time(coordinates), "coordinates");
  const Expression position = components(coordinates, size, 0, count);
  const Expression last = components(coordinates, size, count, 1);
  if (is_projective && texture.is_arrayed) body_.refuse(why::projective_array);
  add(is_projective ? syntax.binary(position, "/", last) : position);
  if (!is_projective) add(syntax.call("i32", {syntax.call("round", {last})}));
  return is_projective ? last : nullptr;
}

void TextureCall::add_integer_coordinates(Expression shift) {
  const Type& type = body_.types.of_value(operation_[1]);
  if (!type.is_integer()) body_.refuse(why::coordinate_type);
  const std::uint32_t count = texture.coordinates();
  Expression coordinates = shift ? body_.operand_as(operation_[1], Scalar::Signed) : body_.operand(operation_[1]);
  if (shift && shift->time != Time::Run) coordinates = body_.at_run_time(coordinates);
  if (texture.is_arrayed) coordinates = body_.share(coordinates, "coordinates");
  const Expression position = components(coordinates, type.count, 0, count);
  add(shift ? body_.syntax.binary(position, "+", shift) : position);
  if (texture.is_arrayed) add(components(coordinates, type.count, count, 1));
}

Expression TextureCall::call(std::string_view function, std::uint8_t traits) const {
  return body_.syntax.call(function, arguments_, traits);
}

Outcome TextureCall::texel(Expression value, bool is_depth_value) const {
  Program& program = body_.program;
  const bool is_sparse = operation_.type.kind == Type::Kind::Struct && operation_.type.count == 2;
  const Type& type = is_sparse ? operation_.type.part(1) : operation_.type;
  if (!type.is_numeric() || type.scalar == Scalar::Bool || type.is_integer() != (texture.scalar != Scalar::Float)) {
    return cannot(why::texture_result);
  }
  if (is_depth_value && type.count > 1) {
    const Expression zero = body_.syntax.literal("0.0");
    value = body_.syntax.call("vec4f", {value, zero, zero, body_.syntax.literal("1.0")});
  }
  if (!is_depth_value || type.count > 1) value = components(value, 4, 0, type.count);
  value = rounded(body_, type, body_.convert(value, body_.types.numeric(texture.scalar, type.count), type.scalar));
  if (!is_sparse) return value;
  program.report.note(Note::Residency);
  return body_.syntax.call(body_.types.name(operation_.type), {program.zero(operation_.type.part(0)), value});
}

}  // namespace spirv::wgsl
