#pragma once

#include "wgsl/program/program.h"

namespace spirv::wgsl {

/// Lays out the resources of a finished translation as WebGPU's bind groups. An entry point gets a layout of its own
/// if another one has something else at one of its bindings.
void lay_out_bind_groups(Program& program);

}  // namespace spirv::wgsl
