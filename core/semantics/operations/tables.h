#pragma once

#include "semantics/operation.h"

// The table of operations is in parts, one to a file of this folder. A row is:
//
//   {topic, {opcodes}, effect, result, {operands}}

namespace spirv::rows {

using Table = std::span<const Operation>;

Table arithmetic();
Table conversions();
Table cooperative();
Table declarations();
Table groups();
Table hit_objects();
Table images();
Table kernels();
Table memory();
Table not_modelled();
Table rays();

Table amd_trinary();
Table glsl();
Table opencl();

}  // namespace spirv::rows
