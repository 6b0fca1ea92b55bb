#pragma once

#include "handle.h"

namespace spirv::bindings {

/// What a caller's argument stands for, or the refusal for one that stands for nothing.
Result<const Structure*> function_argument(const Handle& handle, Id id);
Result<const EntryPoint*> entry_point_argument(const Handle& handle, std::uint32_t index);
Result<Instruction> instruction_argument(const Handle& handle, InstructionIndex index);

}  // namespace spirv::bindings
