#pragma once

#include "module/adjacency.h"
#include "module/module.h"

namespace spirv {

/// For each instruction, the instructions that have its result as an operand: each once, in module order.
/// Names, decorations and interface lists are among them.
Adjacency find_uses(const Module& module);

}  // namespace spirv
