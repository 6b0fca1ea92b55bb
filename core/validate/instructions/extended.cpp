// These are the rules for GLSL.std.450 and OpenCL.std that the table of operations cannot state.
#include <bit>

#include "validate/instructions/codes.h"
#include "validate/instructions/families.h"

namespace spirv::validate {
namespace {

bool is_exponent(const Context& context, Type type) {
  return is_int_of(type.component(), 32) ||
         (is_int_of(type.component(), 16) && context.has_extension("SPV_AMD_gpu_shader_int16"));
}

void check_fraction_and_exponent(const Subject& subject) {
  const Type pair = subject.result();
  const Type fraction = subject.type(0);
  subject.expect(pair.members().size() == 2 && pair.part(0) == fraction &&
                     is_exponent(subject.context(), pair.part(1)) && may_count(pair.part(1).count(), fraction.count()),
                 the_result, "a struct of the type of {} and a 32-bit integer for each of its components",
                 {Ref{subject[0]}});
}

void check_interpolation(const Subject& subject) {
  Context& context = subject.context();
  context.limit_to_stages(subject.instruction(), stage::fragment, subject.name());
  const bool takes_halves = context.has_extension("SPV_AMD_gpu_shader_half_float");
  subject.expect(subject.result().width() == 32 || takes_halves, the_result, "32-bit floats");
  if (subject.operation().number() == std::to_underlying(GlslOp::InterpolateAtOffset)) {
    subject.expect(subject.type(1).width() == 32 || takes_halves, 1, "32-bit floats");
  }
  // Before legalization, HLSL's compiler passes the value that it has loaded.
  const bool is_loaded = context.options().before_hlsl_legalization && subject.definition(0).opcode() == Op::Load;
  const Type pointer = is_loaded ? context.type_of(subject.definition(0).argument(0)) : subject.type(0);
  subject.expect(pointer.storage_class() == StorageClass::Input &&
                     (pointer.pointee() == subject.result() || pointer.is_untyped_pointer()),
                 0, "a pointer into Input storage to the result type, which is {}", {Described{subject.result().id()}});
}

void check_glsl(const Subject& subject) {
  switch (static_cast<GlslOp>(subject.operation().number())) {
    using enum GlslOp;
    case IMix:
      subject.reject(code::unusable_instruction, "is reserved, and no module may use it. Use OpSelect");
      return;
    case Determinant:
    case MatrixInverse:
      subject.expect(subject.type(0).rows() == subject.type(0).columns(), 0, "a square matrix");
      return;
    case Modf: subject.expect(!subject.type(1).is_untyped_pointer(), 1, "a typed pointer. Use ModfStruct"); return;
    case Frexp:
      subject.expect(is_exponent(subject.context(), subject.type(1).pointee()), 1, "a pointer to 32-bit integers");
      return;
    case FrexpStruct: return check_fraction_and_exponent(subject);
    case InterpolateAtCentroid:
    case InterpolateAtSample:
    case InterpolateAtOffset: return check_interpolation(subject);
    default: return;
  }
}

bool expect_opencl_vector(const Subject& subject, Position position) {
  const Word count = subject.type(position).count();
  return subject.expect(!subject.type(position).is_vector() || count <= 4 || count == 8 || count == 16, position,
                        "2, 3, 4, 8 or 16 components");
}

void check_printf(const Subject& subject) {
  const Type format = subject.type(0);
  const bool is_relaxed = subject.context().has_extension("SPV_EXT_relaxed_printf_string_address_space");
  const Type character = format.pointee().is(TypeKind::Array) ? format.pointee().element() : format.pointee();
  if (subject.expect(is_relaxed || format.storage_class() == StorageClass::UniformConstant, 0,
                     "a pointer into UniformConstant storage")) {
    subject.expect(!character || is_int_of(character, 8), 0, "a pointer to 8-bit integers");
  }
  for (Position position = 1; position < subject.size(); ++position) {
    if (!subject.expect(!subject.type(position).format().encoding, position, "any float to be of IEEE 754")) return;
  }
}

void check_opencl(const Subject& subject) {
  if (!expect_opencl_vector(subject, the_result)) return;
  const auto operation = static_cast<OpenClOp>(subject.operation().number());
  if (operation == OpenClOp::vloadn || operation == OpenClOp::vstoren) {
    const Position pointer = operation == OpenClOp::vloadn ? 1 : 2;
    subject.expect(!subject.type(pointer).is_untyped_pointer(), pointer, "a typed pointer");
  }
  switch (operation) {
    using enum OpenClOp;
    case vloadn:
    case vload_halfn:
    case vloada_halfn:
      subject.expect(subject.result().count() == subject[2], the_result, "the {} components that it asks for",
                     {subject[2]});
      [[fallthrough]];
    case vload_half: expect_size_type(subject, 0); return;
    case vstoren:
    case vstore_half:
    case vstore_half_r:
    case vstore_halfn:
    case vstore_halfn_r:
    case vstorea_halfn:
    case vstorea_halfn_r: expect_opencl_vector(subject, 0); [[fallthrough]];
    case prefetch: expect_size_type(subject, 1); return;
    case u_upsample:
    case s_upsample:
      subject.expect(subject.type(0).width() * 2 == subject.result().width(), 0,
                     "half the bit width of the result type");
      return;
    case printf: return check_printf(subject);
    default: return;
  }
}

}  // namespace

void check_extended_operation(const Subject& subject) {
  if (subject.operation().set() == ExtSet::Glsl) check_glsl(subject);
  if (subject.operation().set() == ExtSet::OpenCl) check_opencl(subject);
}

}  // namespace spirv::validate
