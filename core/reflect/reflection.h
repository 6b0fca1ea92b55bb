#pragma once

#include "reflect/samplings.h"
#include "reflect/stage_variables.h"
#include "reflect/workgroups.h"

// Reflection tells a host program what it has to bind, fill and connect for a module's shaders to run.

namespace spirv::reflect {

struct Descriptor {
  FieldIndex field;
  /// As `descriptor_type` gives it.
  std::string_view type;
};

/// What one entry point needs.
struct Stage {
  /// Its own comes first.
  std::vector<Id> functions;
  /// The descriptors, push constants and shader records that its code names, in module order.
  std::vector<Id> bound;
  std::vector<Sampling> samplings;
  std::vector<StageItem> inputs;
  std::vector<StageItem> outputs;
  WorkgroupSize workgroup_size;
  std::vector<FieldIndex> shared;
};

/// The lists are in module order.
struct Reflection {
  std::vector<Field> fields;
  std::vector<Descriptor> descriptors;
  std::vector<FieldIndex> push_constants;
  std::vector<FieldIndex> shader_records;
  /// The structs that buffer addresses point to. Each is the owner of its own field, and is not followed.
  std::vector<FieldIndex> addressed;
  /// Those that have a `SpecId`.
  std::vector<Instruction> specialization_constants;
  /// One for each entry point.
  std::vector<Stage> stages;
  /// False if members or uses may be missing.
  bool is_complete = true;
};

Reflection reflect(const Facts& facts);

}  // namespace spirv::reflect
