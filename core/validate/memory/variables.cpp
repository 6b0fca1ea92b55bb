#include "validate/form/form.h"
#include "validate/memory/codes.h"
#include "validate/memory/memory.h"

namespace spirv::validate {
namespace {

void check_initializer(Context& context, Instruction at, Id id, Type held) {
  using enum StorageClass;
  const StorageClass storage = storage_class(at);
  const Instruction initializer = context.definition(id);
  const auto refuse = [&](const char* why) {
    return context
        .error(code::invalid_initializer, at, "The {} variable {} has the initializer {}, {}.",
               {storage, at, initializer, why})
        .mark(id);
  };
  const bool is_global_variable = is_variable(initializer.opcode()) && storage_class(initializer) != Function;
  if (!is_constant(initializer.opcode()) && !is_global_variable) {
    refuse("which is neither a constant nor a global variable");
  } else if (!context.expect_type(at, id, "initializer", held.id(), "the type that the variable holds")) {
    return;
  } else if (context.is_vulkan() && storage == Workgroup) {
    if (initializer.opcode() != Op::ConstantNull)
      refuse("where Vulkan allows only OpConstantNull").standalone("OpVariable", 4734);
  } else if (context.is_vulkan() && storage != Output && storage != Private && storage != Function) {
    refuse("which Vulkan allows only in Output, Private, Function and Workgroup storage")
        .standalone("OpVariable", 4651);
  } else if (storage == Input || storage == TaskPayloadWorkgroupEXT || storage == HitObjectAttributeNV ||
             storage == HitObjectAttributeEXT) {
    refuse("which that storage does not allow");
  }
}

void check_missing_data_type(Context& context, Instruction at) {
  using enum StorageClass;
  const StorageClass storage = storage_class(at);
  const bool is_allocated = storage == Function || storage == Private || storage == Workgroup;
  if (!is_allocated && !context.is_vulkan()) return;
  if (storage == UniformConstant &&
      (is_heap(context, at, BuiltIn::SamplerHeapEXT) || is_heap(context, at, BuiltIn::ResourceHeapEXT)))
    return;
  context
      .error(code::invalid_variable, at, "The untyped variable {} is in {} storage, so it needs a data type{}.",
             {at, storage, is_allocated ? "" : " in Vulkan"})
      .standalone("OpUntypedVariableKHR", storage == UniformConstant ? 11347 : 11167);
}

void check_held_pointer(Context& context, Instruction at, Type held) {
  if (!held.contains(Trait::LogicalPointer)) return;
  const StorageClass target = Types::find_within(held, Trait::LogicalPointer).storage_class();
  if (!is_logical(context, target) || !expect_variable_pointer(context, at, target, "A variable that holds a pointer"))
    return;
  if (storage_class(at) == StorageClass::Function || storage_class(at) == StorageClass::Private) return;
  context.error(code::logical_pointer, at,
                "{} holds a logical pointer, so it has to be in Function or Private storage, not {}.",
                {at, storage_class(at)});
}

void check_variable(Context& context, Instruction at) {
  const bool is_untyped = at.opcode() == Op::UntypedVariableKHR;
  const Type pointer = context.result_type(at);
  const StorageClass storage = storage_class(at);
  if (!context.expect_result(pointer.is_pointer() && pointer.is_untyped_pointer() == is_untyped, at,
                             is_untyped ? "an untyped pointer" : "a typed pointer")) {
    return;
  }
  if (pointer.storage_class() != storage) {
    context
        .error(code::wrong_storage_class, at, "{} is in {} storage, and its type {} points into {}.",
               {at, storage, Ref{at.type()}, pointer.storage_class()})
        .mark_result_type();
    return;
  }
  if (storage == StorageClass::Generic || storage == StorageClass::PhysicalStorageBuffer) {
    context
        .error(code::wrong_storage_class, at, "{} is in {} storage, which is only for pointers to point into.",
               {at, storage})
        .mark_argument(0);
    return;
  }
  const Type held = held_type(context, at);
  if (is_untyped && at.argument(1) == 0) {
    check_missing_data_type(context, at);
  } else if (is_untyped && !held) {
    return report_wrong_kind(context, at, at.argument(1), "a type");
  }
  if (const Id initializer = at.argument(is_untyped ? 2 : 1)) check_initializer(context, at, initializer, held);
  check_held_pointer(context, at, held);
  check_storage_class(context, at, held);
}

void check_variable_counts(Context& context) {
  const Module& module = context.module();
  const std::uint32_t limits[] = {context.options().max_global_variables, context.options().max_local_variables};
  if (module.size() <= std::min(limits[0], limits[1])) return;
  std::uint32_t counts[2] = {};
  for (const Instruction at : module) {
    if (!is_variable(at.opcode())) continue;
    const bool is_local = storage_class(at) == StorageClass::Function;
    if (counts[is_local]++ != limits[is_local]) continue;
    context.error(code::over_limit, at, "{} is one more than the limit of {} {} variables.",
                  {at, limits[is_local], is_local ? "local" : "global"});
  }
}

}  // namespace

void add_variable_rules(Rules& rules) {
  rules.on({Op::Variable, Op::UntypedVariableKHR}, check_variable);
  rules.on_module(check_variable_counts);
}

}  // namespace spirv::validate
