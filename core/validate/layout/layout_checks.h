#pragma once

#include "semantics/layout_rules.h"
#include "validate/decorations/decorated.h"
#include "validate/rules.h"

// The rules of this folder are Vulkan's: which types need offsets and strides, which may have none, and what they may
// be.

namespace spirv::validate {

void add_layout_rules(Rules& rules);

/// A type that an instruction puts in memory whose layout the module has to give.
struct LaidOut {
  Type type;
  Instruction by;
  /// For the message of an `OpAbortKHR`, a value that is no storage class.
  StorageClass storage;
  LayoutRule rule;
};

void check_block_layouts(Context& context, std::span<const LaidOut> roots);

}  // namespace spirv::validate
