#pragma once

#include "handle.h"
#include "json.h"
#include "wgsl/wgsl.h"

namespace spirv::bindings {

/// Writes the elements of `Wgsl.unsupported`: each cause once, with all the instructions that it stops. The translator
/// is no validator, so a module in which it finds nothing is validated here, and its errors are one more cause.
void write_causes(Json& json, const Handle& handle, std::span<const wgsl::Unsupported> refusals);

}  // namespace spirv::bindings
