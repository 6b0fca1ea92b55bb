#include "validate/types/codes.h"
#include "validate/types/type_rules.h"

namespace spirv::validate {
namespace {

using enum Capability;

bool can_store_16_bits(const Context& context) {
  return context.has_any({StorageBuffer16BitAccess, StoragePushConstant16, StorageInputOutput16,
                          WorkgroupMemoryExplicitLayout16BitAccessKHR});
}

void check_integer_width(Context& context, Instruction at, Word width) {
  const bool is_standard = width == 8 || width == 16 || width == 64;
  if (width == 32 || (width != 0 && !is_standard && context.has(ArbitraryPrecisionIntegersALTERA))) return;
  if (width == 4) {
    context.require(Int4TypeINTEL, at, "A 4-bit integer");
  } else if (width == 8) {
    if (context.has_any({StorageBuffer8BitAccess, StoragePushConstant8, WorkgroupMemoryExplicitLayout8BitAccessKHR}))
      return;
    context.require(Int8, at, "An 8-bit integer");
  } else if (width == 16) {
    if (!can_store_16_bits(context)) context.require(Int16, at, "A 16-bit integer");
  } else if (width == 64) {
    context.require(Int64, at, "A 64-bit integer");
  } else {
    context.error(code::invalid_type, at, "{} has {} bits, where an integer has 8, 16, 32 or 64.", {at, width})
        .mark_argument(0);
    context.distrust(at);
  }
}

void check_integer(Context& context, Instruction at) {
  const Word width = at.argument(0);
  const Word signedness = at.argument(1);
  check_integer_width(context, at, width);
  if (signedness <= (context.has(Kernel) ? 0 : 1)) return;
  context
      .error(code::invalid_type, at, "The signedness of {} is {}, where it has to be {}.",
             {at, signedness, context.has(Kernel) ? "0 in a kernel" : "0 or 1"})
      .mark_argument(1)
      // spirv-val reads the signedness of no other width.
      .as_warning(width != 32);
}

Word width_of(FPEncoding encoding) {
  switch (encoding) {
    case FPEncoding::BFloat16KHR: return 16;
    case FPEncoding::Float6E2M3EXT:
    case FPEncoding::Float6E3M2EXT: return 6;
    case FPEncoding::Float4E2M1EXT: return 4;
    default: return 8;
  }
}

void check_float(Context& context, Instruction at) {
  const Word width = at.argument(0);
  if (at.arguments().size() > 1) {
    const Word encoded_width = width_of(FPEncoding{at.argument(1)});
    if (width == encoded_width) return;
    context
        .error(code::invalid_type, at, "{} has {} bits, where the encoding {} has {}.",
               {at, width, Named{OperandKind::FPEncoding, at.argument(1)}, encoded_width})
        .mark_argument(0);
    context.distrust(at);
  } else if (width == 16) {
    if (context.has(Float16Buffer) || can_store_16_bits(context) ||
        context.has_extension("SPV_AMD_gpu_shader_half_float") ||
        context.has_extension("SPV_AMD_gpu_shader_half_float_fetch")) {
      return;
    }
    context.require(Float16, at, "A 16-bit float");
  } else if (width == 64) {
    context.require(Float64, at, "A 64-bit float");
  } else if (width != 32) {
    context
        .error(code::invalid_type, at, "{} has {} bits, where a float with no encoding has 16, 32 or 64.", {at, width})
        .mark_argument(0);
    context.distrust(at);
  }
}

bool expect_component(Context& context, Instruction at, bool (*suits)(const Context&, Type), const char* wanted) {
  const char* role = at.opcode() == Op::TypeMatrix ? "column" : "component";
  const Type part = expect_part(context, at, at.argument(0), role);
  if (!part || suits(context, part)) return static_cast<bool>(part);
  context
      .error(code::invalid_type, at, "The {} type of {} is {}, where it has to be {}.",
             {role, at, Described{part.id()}, wanted})
      .mark_argument(0);
  context.distrust(at);
  return false;
}

void check_vector(Context& context, Instruction at) {
  const auto suits = [](const Context& context, Type part) {
    return part.is_scalar() || (part.is_pointer() && context.has(MaskedGatherScatterINTEL));
  };
  const Word count = at.argument(1);
  if (!expect_component(context, at, suits, "a scalar") || (count >= 2 && count <= 4)) return;
  if (count > 0 && context.has(LongVectorEXT)) return;
  if (count == 8 || count == 16) {
    static constexpr Capability long_vectors[] = {Vector16, LongVectorEXT};
    if (!context.require_any(long_vectors, at, "A vector of 8 or 16 components"))
      context.last().standalone("None", 12295);
    return;
  }
  context.error(code::invalid_type, at, "{} has {}, where a vector has 2, 3 or 4.", {at, counted(count, "component")})
      .mark_argument(1);
  context.distrust(at);
}

void check_vector_of_constant_length(Context& context, Instruction at) {
  const auto suits = [](const Context& context, Type part) {
    return part.is_number() || (part.is_bool() && context.has(LongVectorEXT));
  };
  if (expect_component(context, at, suits, "a number") &&
      expect_integer_constant(context, at, at.argument(1), "count", 32)) {
    expect_positive(context, at, at.argument(1), "count");
  }
}

void check_matrix(Context& context, Instruction at) {
  const auto suits = [](const Context&, Type part) {
    return part.opcode() == Op::TypeVector && part.element().is_float();
  };
  const Word count = at.argument(1);
  if (!expect_component(context, at, suits, "a vector of floats") || (count >= 2 && count <= 4)) return;
  context.error(code::invalid_type, at, "{} has {}, where a matrix has 2, 3 or 4.", {at, counted(count, "column")})
      .mark_argument(1);
  context.distrust(at);
}

}  // namespace

void add_numeric_type_rules(Rules& rules) {
  rules.on(Op::TypeInt, check_integer);
  rules.on(Op::TypeFloat, check_float);
  rules.on(Op::TypeVector, check_vector);
  rules.on(Op::TypeVectorIdEXT, check_vector_of_constant_length);
  rules.on(Op::TypeMatrix, check_matrix);
}

}  // namespace spirv::validate
